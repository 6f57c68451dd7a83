"""The sample game grown to 30 scenes, and every state of play that the dashboard has to fit."""

CROWD = [f"Guard {number}" for number in range(1, 13)]


def grow(file):
    guards = "".join(f'[[character]]\nname = "{name}"\nskills = {{ running = 6 }}\n\n' for name in CROWD)
    gaps = ", ".join(f'"{name}" = {10 + index}' for index, name in enumerate(CROWD))
    crowd = '[[scene]]\nname = "The whole watch"\nkind = "chase"\nfugitive = "Šárka"\nterrain = "street"\n'
    crowd += f"pursuers = {{ {gaps} }}\n\n"
    check = '[[scene]]\nname = "{}"\nkind = "check"\nwho = "Šárka"\nskill = "climbing"\ndifficulty = "medium"\n\n'
    checks = "".join(check.format(f"Warehouse {number}, by the north stairs") for number in range(1, 22))
    file.write_text(f"{file.read_text(encoding='utf-8')}\n{guards}{crowd}{checks}", encoding="utf-8")
    return file


def states(table):
    """Plays on, and yields the name of each state with the scene to open in it."""
    door, crane, chase = table["The vault door"], table["The crane"], table["Market chase"]
    watch, hunt = table["The whole watch"], table["Hunt on the docks"]
    yield "off-air", chase.name
    door.put_on_air()
    yield "secret", door.name
    door.roll(faces=[1, 2])
    yield "held", door.name
    door.reveal()
    crane.put_on_air()
    crane.roll(difficulty_faces=[6, 6], faces=[1, 2])
    yield "retry", crane.name
    chase.put_on_air()
    yield "risk", chase.name
    chase.roll(3, faces=[19])
    yield "ways", chase.name
    watch.put_on_air()
    watch.roll(0, faces=[13])
    yield "crowd", watch.name
    hunt.split({"Alice": ["Cécil"], "Bob": ["Eugène"]})
    hunt.put_on_air()
    yield "split", hunt.name
    table.undo()
    hunt.put_on_air()
    yield "round", hunt.name
    hunt.roll(faces=[70, 40, 2, 30, 8])
    yield "tie", hunt.name
    chase.put_on_air(beside=True)
    table.roll("4d6kh3", who="Alice", label="Strength", faces=[6, 1, 5, 6])
    yield "elsewhere", "Warehouse 21, by the north stairs"
    chase.end("escaped")
    yield "over", chase.name
