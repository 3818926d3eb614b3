# Expects: def {{function}}(n, source, auxiliary, destination)
import sys

move_tower = globals()["{{function}}"]
accepts = globals()["accepts"]

disks = int(sys.stdin.read())
choices: "list[list[object]]" = [["{{first}}", "{{spare}}", "{{last}}"], [1, 2, 3], [0, 1, 2]]
if not int("{{last_peg_last}}"):
    choices = [[first, last, spare] for first, spare, last in choices]
pegs = next((pegs for pegs in choices if accepts(2, *pegs)), choices[0])
move_tower(disks, *pegs)
