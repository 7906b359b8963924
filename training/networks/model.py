"""The network in floats, as it is while it learns."""

import numpy as np

from solver.compiled.compiling import Record, allocate, record
from solver.compiled.vectors import MIXED, UNITS, WEIGHT_BITS
from solver.hints.facts import FACT_COUNT
from solver.hints.network import HEADS, NETWORK, UNIT_BITS

OF_MIXED, SUMS = 3, 4
"""After the sums for a column, a suit and the table come those of the second layer."""
MODEL = record(
    rows=(np.float32, (FACT_COUNT, UNITS)),
    starts=(np.float32, (SUMS, UNITS)),
    means=(np.float32, (SUMS, UNITS)),  # these are learnt, and `starts` is steered to give them
    mixing=(np.float32, (MIXED, UNITS)),
    heads=(np.float32, (HEADS + 1, UNITS + MIXED)),  # the last is a part that all of them share
    biases=(np.float32, NETWORK["biases"].shape),
)


def untrained() -> Record:
    """A model that goes by the rough measure of mess alone."""
    random, model = np.random.default_rng(0), allocate(MODEL)
    model["rows"] = random.normal(0, 0.01, model["rows"].shape)
    model["mixing"] = random.normal(0, 0.1, model["mixing"].shape)
    model["heads"][0, HEADS] = random.normal(0, 0.03, UNITS + MIXED)
    model["biases"] = 3
    return model


def rounded(models: Record) -> Record:
    """The network in the whole numbers that the search uses."""
    model, network = models[0], allocate(NETWORK)
    for name, weights, bits in (
        ("rows", model["rows"], UNIT_BITS),
        ("starts", model["starts"][:OF_MIXED], UNIT_BITS),
        ("mixing", model["mixing"].reshape(MIXED, -1, 2).transpose(1, 0, 2), WEIGHT_BITS),
        ("heads", model["heads"][:HEADS] + model["heads"][HEADS], WEIGHT_BITS),
        ("mixing_biases", model["starts"][OF_MIXED, :MIXED], UNIT_BITS + WEIGHT_BITS),
        ("biases", model["biases"], UNIT_BITS + WEIGHT_BITS),
    ):
        network[name] = np.rint(weights * 2**bits)
    return network


def unrounded(networks: Record) -> Record:
    """A model that says what a network does. Its `means` are left for `Learner.settle`."""
    network, model = networks[0], allocate(MODEL)
    heads = network["heads"] / 2**WEIGHT_BITS
    model["rows"] = network["rows"] / 2**UNIT_BITS
    model["starts"][0, :OF_MIXED] = network["starts"] / 2**UNIT_BITS
    model["starts"][0, OF_MIXED, :MIXED] = network["mixing_biases"] / 2 ** (UNIT_BITS + WEIGHT_BITS)
    model["mixing"] = network["mixing"].transpose(1, 0, 2).reshape(MIXED, UNITS) / 2**WEIGHT_BITS
    model["heads"] = np.vstack([heads - heads.mean(0), heads.mean(0)])
    model["biases"] = network["biases"] / 2 ** (UNIT_BITS + WEIGHT_BITS)
    return model
