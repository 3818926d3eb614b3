number = int(input())
# TODO: print the answer.
