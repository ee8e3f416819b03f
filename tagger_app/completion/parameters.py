"""DLSR's parameters, under the paper's names, and the variants that the paper compares."""

import math
from dataclasses import asdict, dataclass, replace

# W weights a certain entry, present or rejected, by e. The residual is squared, and so is this.
CERTAIN_WEIGHT = math.e**2

_VARIANT_OVERRIDES: dict[str, dict[str, int]] = {
    "dlsr": {},
    "dlsr-i": {"delta": 1},
    "dlsr-if": {"delta": 1, "mu": 0},
    "dlsr-it": {"delta": 1, "feature_scale": 0},
    "dlsr-t": {"delta": 0},
}
VARIANTS = tuple(_VARIANT_OVERRIDES)


@dataclass(frozen=True)
class DlsrParameters:
    """The defaults are the paper's. Any of them may be 0, which drops its term."""

    mu: float = 0.25  # μ, equation 6: the tag residual against the feature residual
    omega: float = 2.0  # ω, equation 6: diversity
    lam: float = 1.0  # λ, equation 6: the sparse group lasso
    xi: float = 4.0  # ξ, equation 8: the sparsity of B
    delta: float = 0.5  # δ, equation 10: the image view's share
    neighbours: int = 200  # k, the size of the image view's dictionary
    feature_scale: float = 3.0  # the length that unit features have in equation 6

    def __post_init__(self) -> None:
        for name, value in asdict(self).items():
            if not 0 <= value < math.inf:
                raise ValueError(f"{name} must be finite and at least 0, not {value}")
        if self.delta > 1:
            raise ValueError(f"delta must be at most 1, not {self.delta}")

    def for_variant(self, variant: str) -> "DlsrParameters":
        """These parameters with the terms that the variant leaves out switched off."""
        if variant not in VARIANTS:
            raise ValueError(f"unknown variant {variant!r}: choose from {', '.join(VARIANTS)}")
        return replace(self, **_VARIANT_OVERRIDES[variant])


DEFAULTS = DlsrParameters()
