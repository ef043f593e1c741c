"""By game: the slope and shift that make a hint's chances honest. `bench.fit_chances` fits them."""

CURVES: dict[str, tuple[float, float]] = {
    "briscola": (0.9, -0.34),
    "durak": (0.71, -0.28),
    "oh-hell": (0.77, -0.12),
    "president": (0.7, -0.3),
    "snap-the-tail": (1.44, -0.04),
    "spite-and-malice": (0.59, -0.03),
}
