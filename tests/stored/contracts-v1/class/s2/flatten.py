def flatten(items):
    return [leaf for item in items for leaf in (flatten(item)[::-1] if isinstance(item, list) else [item])]
