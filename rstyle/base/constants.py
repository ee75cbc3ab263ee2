"""R's built-in constants."""

import math
import string
import sys

import numpy as np

from rstyle.base.arguments import text_vector
from rstyle.objects import RList, Vector
from rstyle.objects.infinity import Infinite
from rstyle.objects.storage import LONGEST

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
P_ADJUSTMENTS = ("holm", "hochberg", "hommel", "bonferroni", "BH", "BY", "fdr", "none")

Machine = RList(
    {
        "double.eps": sys.float_info.epsilon,
        "double.xmin": sys.float_info.min,
        "double.xmax": sys.float_info.max,
        "integer.max": LONGEST,
    }
)
NA_real_ = Vector(np.array([np.nan]), "double")
NA_integer_ = Vector(np.array([np.nan]), "integer")
NA_character_ = text_vector([None])
pi = math.pi
Inf: float = Infinite("inf")
letters = text_vector(string.ascii_lowercase)
LETTERS = text_vector(string.ascii_uppercase)
month_name = text_vector(MONTHS)
month_abb = text_vector(month[:3] for month in MONTHS)
p_adjust_methods = text_vector(P_ADJUSTMENTS)
