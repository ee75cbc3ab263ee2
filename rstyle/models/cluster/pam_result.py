"""What `pam` returns."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from rstyle.base import factor
from rstyle.generics import nobs
from rstyle.models.cluster.dissimilarities import Dissimilarities
from rstyle.models.cluster.silhouettes import sorted_widths, width_table
from rstyle.models.core import Updatable
from rstyle.models.hclust.distances import Distances
from rstyle.numerics.cluster.medoids import Partition
from rstyle.numerics.cluster.pairs import cluster_extremes
from rstyle.objects import Factor, Matrix, Positions, RList, Vector, as_vector


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class PamFit(Updatable):
    """Clusters are numbered from 1 as they first appear. One cluster has no `silinfo`."""

    r_class: ClassVar[tuple[str, ...]] = ("pam", "partition")
    components = (
        *("medoids", "id.med", "clustering", "objective", "isolation", "clusinfo"),
        *("silinfo", "diss", "call", "data"),
    )

    medoids: Matrix | Vector
    id_med: Positions
    clustering: Vector
    objective: Vector
    isolation: Factor
    clusinfo: Matrix
    silinfo: RList | None
    diss: Dissimilarities | None
    data: Matrix | None

    def component_names(self) -> tuple[str, ...]:
        return self.components[:-1] if self.data is None else self.components


@nobs.register
def _nobs(object: PamFit) -> int:
    return len(object.clustering)


def describe_clusters(distances: Distances, partition: Partition) -> tuple[Matrix, Factor]:
    """The `clusinfo` and the `isolation` of a fit."""
    inside, outside = cluster_extremes(distances.values, partition.labels)
    outside[np.isinf(outside)] = 0
    table, isolation = [], []
    for cluster in range(len(partition.medoids)):
        members = np.flatnonzero(partition.labels == cluster)
        to_medoid = partition.to_medoid[members]
        diameter, separation = inside[members].max(), outside[members].min()
        table.append([len(members), to_medoid.max(), to_medoid.mean(), diameter, separation])
        is_isolated = len(members) > 1 and (inside[members] < outside[members]).all()
        isolation.append("no" if not is_isolated else "L*" if diameter < separation else "L")
    columns = ["size", "max_diss", "av_diss", "diameter", "separation"]
    numbers = [str(cluster + 1) for cluster in range(len(table))]
    return (
        Matrix(np.array(table), dimnames=[None, columns]),
        factor(as_vector(isolation).with_names(numbers), levels=["no", "L", "L*"]),
    )


def silhouette_information(distances: Distances, partition: Partition) -> RList | None:
    """The `silinfo` of a fit."""
    labels, k = partition.labels, len(partition.medoids)
    if k == 1:
        return None
    table = width_table(distances.values, labels, np.arange(1, k + 1))
    widths = table.values[:, 2]
    named = Matrix(table.values, dimnames=[distances.labels, None])
    return RList(
        {
            "widths": sorted_widths(named)[0],
            "clus.avg.widths": Vector(np.bincount(labels, widths) / np.bincount(labels)),
            "avg.width": float(widths.mean()),
        }
    )
