"""What a move changed, as the difference between two trees of JSON."""

from typing import Any

Tree = dict[str, Any]

# A path of keys, followed by the new value unless the last key was removed.
Change = list[Any]


def difference(before: Tree, after: Tree, path: tuple[str, ...] = ()) -> list[Change]:
    changes: list[Change] = [[[*path, key]] for key in before if key not in after]
    for key, value in after.items():
        old = before.get(key)
        if key in before and (old is value or old == value):
            continue
        if isinstance(old, dict) and isinstance(value, dict):
            changes += difference(old, value, (*path, key))
        else:
            changes.append([[*path, key], value])
    return changes


def apply(tree: Tree, changes: list[Change]) -> None:
    for (*parents, key), *value in changes:
        branch = tree
        for parent in parents:
            branch = branch[parent]
        if value:
            branch[key] = value[0]
        else:
            del branch[key]
