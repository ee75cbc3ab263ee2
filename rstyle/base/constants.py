"""R's built-in constants."""

import math
import string

from rstyle.base.arguments import text_vector

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)

pi = math.pi
Inf = math.inf
letters = text_vector(string.ascii_lowercase)
LETTERS = text_vector(string.ascii_uppercase)
month_name = text_vector(MONTHS)
month_abb = text_vector(month[:3] for month in MONTHS)
