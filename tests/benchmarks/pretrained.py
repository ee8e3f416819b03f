"""The built models beside `transformers`: python -m tests.benchmarks.pretrained FOLDER PYTHON

PYTHON is an interpreter that has `torch`, `transformers` and Pillow. Times are processor time on
one thread, for each photo. If FOLDER has a tags.csv, the vectors are also compared by the recall
of kernel ridge regression, which needs several hundred photos to be steady.
"""

import argparse
import csv
import math
import pickle
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from tagger_app.domain.files import JPEG_SUFFIXES
from tagger_app.imaging.pretrained.models import MODELS

HIDDEN_SHARE = 0.4
ROUNDS = 20


def timed(work, items):
    """The results, and the milliseconds for each."""
    work(items[0])
    start = time.process_time()
    results = [work(item) for item in items]
    return results, 1000 * (time.process_time() - start) / len(items)


def with_transformers(name, paths):
    """The vectors, the model's time, and the time from the file on."""
    import torch
    import transformers

    torch.set_num_threads(1)
    torch.set_grad_enabled(False)
    kind, processor = {
        "dinov2": (transformers.Dinov2Model, transformers.BitImageProcessorPil),
        "siglip": (transformers.SiglipVisionModel, transformers.SiglipImageProcessorPil),
    }[name]
    published = MODELS[name]
    model, prepare = (
        part.from_pretrained(published.repository, revision=published.revision)
        for part in (kind, processor)
    )

    def read(path):
        whole = {"size": {"height": 224, "width": 224}, "do_center_crop": False}
        image = Image.open(path)
        ImageOps.exif_transpose(image, in_place=True)
        return prepare(image, return_tensors="pt", **whole)

    def embed(pixels):
        output = model(**pixels)
        [tokens] = output.last_hidden_state
        pooled = output.pooler_output[0]
        return (pooled if name == "siglip" else torch.cat([pooled, tokens[1:].mean(0)])).numpy()

    inputs, reading = timed(read, paths)
    vectors, embedding = timed(embed, inputs)
    return np.array(vectors), embedding, reading + embedding


def with_tagger(name, paths):
    """The same. The model's time includes resizing; the other, thumbnail and classic features."""
    from tagger_app.catalog.home import cache_folder
    from tagger_app.domain.progress import unreported
    from tagger_app.imaging.decode import decode
    from tagger_app.imaging.extraction import THUMBNAIL_EDGE, Wanted
    from tagger_app.imaging.pretrained.encoders import ImageEncoder
    from tagger_app.imaging.pretrained.installation import Installation

    model = Installation(MODELS[name], cache_folder() / "models")
    encode = ImageEncoder(model.build(unreported, may_download=True))
    _, rest = timed(Wanted().extract, paths)
    vectors, embedding = timed(encode, [decode(path, THUMBNAIL_EDGE).image for path in paths])
    return np.array(vectors), embedding, rest + embedding


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def average_recall(vectors, tags):
    """Of hidden tags, by leave-one-out kernel ridge, among as many as a photo hides on average."""
    vocabulary = sorted(set().union(*tags))
    truth = np.array([[tag in own for tag in vocabulary] for own in tags])
    centred = unit(unit(vectors) - unit(vectors).mean(axis=0))
    kernel = np.exp(1.5 * (centred @ centred.T - 1))
    smoother = np.linalg.solve(kernel + np.eye(len(kernel)), kernel)
    leverage = np.diag(smoother)[:, None]
    top = math.ceil(HIDDEN_SHARE * truth.sum() / len(truth))
    rng = np.random.default_rng(0)
    recalls = []
    for _ in range(ROUNDS):
        hidden = truth & (rng.random(truth.shape) < HIDDEN_SHARE)
        shown = truth & ~hidden
        rate = shown.mean(axis=0)
        scores = rate + (smoother @ (shown - rate) - leverage * (shown - rate)) / (1 - leverage)
        best = np.argsort(np.where(shown, np.inf, -scores), axis=1)[:, :top]
        found, wanted = np.take_along_axis(hidden, best, axis=1).sum(axis=1), hidden.sum(axis=1)
        recalls.append(np.mean(found[wanted > 0] / wanted[wanted > 0]))
    return np.mean(recalls)


def photos_in(folder, most):
    """The paths, and their tags if the folder has any."""
    if not (folder / "tags.csv").exists():
        paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in JPEG_SUFFIXES)
        return paths[:most], None
    with (folder / "tags.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))[:most]
    return [folder / row["file"] for row in rows], [set(row["tags"].split(";")) for row in rows]


def serve_baseline():
    pickle.dump(with_transformers(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)


def main():
    from threadpoolctl import threadpool_limits

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("python")
    parser.add_argument("--photos", type=int, default=400)
    arguments = parser.parse_args()
    paths, tags = photos_in(arguments.folder, arguments.photos)
    if not paths:
        sys.exit(f"{arguments.folder}: no JPEG files")
    threadpool_limits(1)
    command = [arguments.python, "-c", f"import {__spec__.name} as b; b.serve_baseline()"]
    for name in MODELS:
        request = pickle.dumps((name, paths))
        answer = subprocess.run(command, input=request, stdout=subprocess.PIPE, check=True)
        exact, *theirs = pickle.loads(answer.stdout)
        built, *ours = with_tagger(name, paths)
        for what, slow, fast in zip(("model", "from the file"), theirs, ours, strict=True):
            print(f"{name}, {what}: {fast:.0f} ms against {slow:.0f} ms ({slow / fast:.1f} times)")
        print(f"{name}, mean cosine: {np.mean(np.sum(unit(built) * unit(exact), axis=1)):.3f}")
        if tags:
            recalls = average_recall(built, tags), average_recall(exact, tags)
            print("{}, average recall: {:.4f} against {:.4f}".format(name, *recalls))


if __name__ == "__main__":
    main()
