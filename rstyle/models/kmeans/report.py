"""R's printout of a k-means clustering."""

import math

from rstyle.models.kmeans.result import KmeansFit
from rstyle.numerics.kmeans.algorithms import Fault
from rstyle.objects import as_vector, report


@report.register
def _report(x: KmeansFit, digits: int | None = None) -> str:
    sizes = ", ".join(map(str, x.size))
    explained = 100 * x.betweenss / x.totss if x.totss else math.nan
    lines = [
        f"K-means clustering with {len(x.size)} clusters of sizes {sizes}",
        "",
        "Cluster means:",
        report(x.centers, digits),
        "",
        "Clustering vector:",
        report(x.cluster),
        "",
        "Within cluster sum of squares by cluster:",
        report(x.withinss, digits),
        f" (between_SS / total_SS = {explained:5.1f} %)".replace("nan", "NaN"),
        "",
        "Available components:",
        "",
        report(as_vector(x.component_names())),
    ]
    if x.ifault == Fault.ITERATIONS:
        lines.append("Warning: did *not* converge in specified number of iterations")
    return "\n".join(lines)
