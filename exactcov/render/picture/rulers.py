"""From a variable's values to pixels. Only the pixels are floats, so no offset blurs the data."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from flint import fmpq

from exactcov.render.picture.drawing import LETTER, Graduation
from exactcov.render.picture.scene import round_step

_MOST_STEPS = 10_000  # from zero: past that, numerals are counted from a nearer round number


@dataclass(frozen=True)
class Ruler:
    name: str
    middle: fmpq
    scale: fmpq  # pixels to a unit
    length: int  # in pixels
    spacing: float  # the fewest pixels between ticks

    def place(self, value: fmpq) -> float:
        """Pixels from the low end."""
        return float((value - self.middle) * self.scale) + self.length / 2

    @cached_property
    def _step(self) -> tuple[int, int]:
        """Between ticks: a digit, and its power of ten."""
        digit, power = f"{round_step(self.spacing / float(self.scale)):.0e}".split("e")
        return int(digit), int(power)

    @cached_property
    def _origin(self) -> fmpq:
        unit = fmpq(10) ** self._step[1]
        is_far = abs(self.middle) > _MOST_STEPS * unit
        return round(self.middle / (100 * unit)) * 100 * unit if is_far else fmpq(0)

    @property
    def heading(self) -> str:
        if not self._origin:
            return self.name
        return f"({self.name}) {'−' if self._origin > 0 else '+'} {self.numeral(abs(self._origin))}"

    def numeral(self, value: fmpq) -> str:
        """To a hundredth of a tick's power of ten, which is finer than the eye reads."""
        power = self._step[1] - 2
        units = str(round(value / fmpq(10) ** power))
        digits = units.rstrip("0")
        number = Decimal(f"{digits}e{power + len(units) - len(digits)}" if digits else 0)
        plain, scientific = f"{number:f}", f"{number:e}"
        text = plain if len(plain) <= len(scientific) + 3 else scientific
        return text.replace("-", "−")

    def graduations(self) -> list[Graduation]:
        digit, power = self._step
        step, reach = digit * fmpq(10) ** power, self.length / self.scale / 2
        first, last = ((self.middle - reach) / step).ceil(), ((self.middle + reach) / step).floor()
        values = [k * step for k in range(int(first), int(last) + 1)]
        return [(self.place(value), self.numeral(value - self._origin)) for value in values]

    @property
    def numeral_width(self) -> float:
        return LETTER * max(len(text) for _, text in self.graduations())
