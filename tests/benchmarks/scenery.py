"""The map and the armies that every row uses, made from a seed."""

import base64
import json
import math
import random
from itertools import pairwise

from engine.field.geometry import distance_to, step
from engine.files.rulebooks import new_battle, rules_for

PIXELS, SQUARES, ROOM = 8192, 80, 10
KINDS = {"JPEG": 85, "PNG": 80, "WebP": 80}  # Qt's quality; for PNG it only sets how hard to compress


def outlines(count=2000, squares=SQUARES):
    """The western half is rooms with a door or a gap in each side, a wall to a square. Boulders make up the count."""
    rng, walls, doors = random.Random(1), [], []
    for x in range(0, squares // 2, ROOM):
        for y in range(0, squares, ROOM):
            for side in ([(x + ROOM, y + n) for n in range(ROOM + 1)], [(x + n, y + ROOM) for n in range(ROOM + 1)]):
                gap, wide = rng.randrange(2, ROOM - 3), rng.choice((1, 1, 2))
                walls += [side[: gap + 1], side[gap + wide :]]
                doors += [(side[gap : gap + 2], rng.random() < 0.5)] * (wide == 1)
    left = count - len(doors) - sum(len(line) - 1 for line in walls)
    plots = [(x, y) for x in range(0, squares, 5) for y in range(0, squares, 5)]
    for x, y in rng.sample(plots, len(plots)):
        if left <= 0:
            break
        sides = left if left < 12 else rng.randint(6, 9)
        middle = x + rng.uniform(2, 3), y + rng.uniform(2, 3)
        corners = [step(middle, 360 * (n + rng.random() / 2) / sides, rng.uniform(0.6, 0.9)) for n in range(sides)]
        walls.append([*corners, corners[0]])
        left -= sides
    assert not left
    return walls, doors


def universal(image=b"", count=2000, squares=SQUARES):
    def points(line):
        return [{"x": x, "y": y} for x, y in line]

    walls, doors = outlines(count, squares)
    export = {
        "resolution": {"map_size": {"x": squares, "y": squares}, "pixels_per_grid": PIXELS / squares},
        "line_of_sight": [points(line) for line in walls],
        "portals": [{"bounds": points(ends), "closed": closed} for ends, closed in doors],
        "image": base64.b64encode(image).decode(),
    }
    return json.dumps(export)


def picture():
    """Mottled ground with grain at every scale, so that it packs about as well as a painted map does."""
    import numpy as np
    from PySide6.QtCore import QRect
    from PySide6.QtGui import QColor, QImage, QPainter

    rng, image = np.random.default_rng(1), QImage(PIXELS, PIXELS, QImage.Format.Format_RGB32)
    image.fill(QColor("#6f7a52"))
    painter = QPainter(image)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    for cells, strength in ((24, 0.22), (200, 0.12), (2048, 0.1)):
        noise = rng.integers(0, 200, (cells, cells, 1), np.uint8) + rng.integers(0, 50, (cells, cells, 4), np.uint8)
        noise[..., 3] = 255
        painter.setOpacity(strength)
        painter.drawImage(QRect(0, 0, PIXELS, PIXELS), QImage(noise.data, cells, cells, QImage.Format.Format_RGB32))
    painter.end()
    return image


def draw_maps(folder):
    """They take most of a minute, so those from an earlier run are used again."""
    if missing := [kind for kind in KINDS if not map_file(folder, kind).exists()]:
        image = picture()
        for kind in missing:
            image.save(str(file := folder / f"map.{kind.lower()}"), kind, KINDS[kind])
            map_file(folder, kind).write_text(universal(file.read_bytes()))


def map_file(folder, kind):
    return folder / f"{kind}.dd2vtt"


def encounter(folder, rules="wfrp1", fighters=200, kind="JPEG"):
    """Two sides that overlap in the middle of the map. Six are the players', and one in ten has a bow."""
    rng, square, tables = random.Random(2), new_battle(rules).field.square, rules_for(rules).tables
    legs = [leg for line in outlines()[0] for leg in pairwise(line)]
    near = {(round(a[0]) + x, round(a[1]) + y): [] for a, _ in legs for x in range(-2, 3) for y in range(-2, 3)}
    for a, b in legs:
        for x in range(-2, 3):
            for y in range(-2, 3):
                near[round(a[0]) + x, round(a[1]) + y].append((a, b))
    wide = min(SQUARES // 2, round(math.sqrt(fighters) * 2.1))
    high = min(SQUARES // 2, wide // 2 if fighters <= 200 else wide)
    places = [
        (x + 0.5, y + 0.5)
        for x in range(SQUARES // 2 - wide, SQUARES // 2 + wide)
        for y in range(SQUARES // 2 - high, SQUARES // 2 + high)
        if not any(distance_to((x + 0.5, y + 0.5), *leg) < 0.45 for leg in near.get((x, y), ()))
        and math.dist((x % 5 + 0.5, y % 5 + 0.5), (2.5, 2.5)) > 1.1
    ]
    bow = next(name for name in rules_for(rules).weapons if name.endswith(" bow") or name == "bow")
    entries, players = [], 0
    for number, (x, y) in enumerate(rng.sample(places, fighters), 1):
        hero = x + rng.gauss(0, wide / 2) < SQUARES / 2
        player = hero and players < 6
        players += player
        name = f"{'Hero' if player else 'Guard' if hero else 'Raider'} {number}"
        entry = [f'name = "{name}"', f'side = "{"heroes" if hero else "raiders"}"', f'like = "{tables.game.plain}"']
        entry += [f"at = [{x * square}, {y * square}]", *["player = true"] * player]
        entry += [f'weapon = "{bow}"'] * (number % 10 == 0)
        entry += [f"profile = {{ I = {rng.randrange(25, 60)}, A = {rng.choice((1, 1, 2))} }}"] * (rules == "wfrp1")
        entries.append("[[fighter]]\n" + "\n".join(entry))
    ground = f'[map]\nfile = "{map_file(folder, kind).name}"\n' if kind else ""
    file = folder / f"{rules}-{fighters}-{kind}.toml"
    file.write_text(f'rules = "{rules}"\n{ground}' + "\n".join(entries), encoding="utf-8")
    return file
