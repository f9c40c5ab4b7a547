"""A table with a rare label."""

import random


def write_skewed_table(path, parts=("train", "train", "validation", "test"), rows=1500):
    """One of three words gives the rare label away, among many more that a narrow width mixes up with them."""
    generator, lines = random.Random(0), ["text,label,part"]
    for row in range(rows):
        is_rare = generator.random() < 0.06
        words = [f"w{generator.randrange(400)}" for _ in range(15)] + [f"sign{generator.randrange(3)}"] * is_rare
        lines.append(f"{' '.join(words)},{-1 if is_rare else 'ok'},{parts[row % len(parts)]}")
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join(lines), "utf-8")
    corpus = {"source": path.as_posix(), "text": "text", "label": "label", "part": "part"}
    return {"corpus": corpus, "split.by": "part", "train.model": "linear"}
