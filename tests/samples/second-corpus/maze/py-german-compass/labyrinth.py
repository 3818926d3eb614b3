import sys
sys.setrecursionlimit(10000)
RICHTUNGEN = {"Norden": (-1, 0), "Osten": (0, 1), "Süden": (1, 0), "Westen": (0, -1)}
feld = [z.strip() for z in sys.stdin if z.strip()]
besucht = set()

def suche(z, s):
    if not (0 <= z < len(feld) and 0 <= s < len(feld[z])) or feld[z][s] == "#" or (z, s) in besucht:
        return None
    if feld[z][s] == "F":
        return []
    besucht.add((z, s))
    for name, (dz, ds) in RICHTUNGEN.items():
        rest = suche(z + dz, s + ds)
        if rest is not None:
            return [name] + rest

z = [i for i in range(len(feld)) if "S" in feld[i]][0]
weg = suche(z, feld[z].index("S"))
if weg is None:
    print("Das Ziel ist leider nicht erreichbar.")
else:
    print("Weg:", ", ".join(weg))
    print(len(weg), "Schritte")
