"""kernlab's kernels, between the rows of matrices."""

from rstyle.base.arguments import numeric_matrix, wrong_type
from rstyle.errors import RError
from rstyle.models.svm.kernlab.kernels import KernelFunction
from rstyle.objects import Matrix, report
from rstyle.topics import declare_topic
from rstyle.typing import MatrixLike

declare_topic(__name__, "Extras: other packages", packages=["kernlab"])


class KernelMatrix(Matrix):
    """A kernel's value for each pair of rows."""

    r_class = "kernelMatrix"


def kernelMatrix(
    kernel: KernelFunction, x: MatrixLike, y: MatrixLike | None = None
) -> KernelMatrix:
    """The kernel of each row of `x` with each of `y`, which by default is `x`.

    >>> kernelMatrix(polydot(2), c(1, 2))
    An object of class "kernelMatrix"
         [,1] [,2]
    [1,]    4    9
    [2,]    9   25
    """
    from sklearn.metrics import pairwise_kernels

    if not isinstance(kernel, KernelFunction):
        raise wrong_type(kernel, "kernel", "a kernel such as rbfdot()")
    left, right = numeric_matrix(x), numeric_matrix(x if y is None else y, "y")
    if left.shape[1] != right.shape[1]:
        raise RError("'x' and 'y' must have the same number of columns")
    settings = dict(kernel.as_in_svm)
    metric = settings.pop("kernel").replace("radial", "rbf")
    parameters = {name: float(value) for name, value in settings.items()}
    values = pairwise_kernels(left.values, right.values, metric, **parameters)
    return KernelMatrix(values, "double", [left.dimnames[0], right.dimnames[0]])


def kernelMult(
    kernel: KernelFunction, x: MatrixLike, y: MatrixLike | None = None, z: MatrixLike | None = None
) -> Matrix:
    """`kernelMatrix(kernel, x, y)` times the coefficients `z`.

    >>> drop(kernelMult(polydot(2), c(1, 2), z=c(1, 1)))
    [1] 13 34
    """
    values, weights = kernelMatrix(kernel, x, y).values, numeric_matrix(z, "z").values
    if len(weights) != values.shape[1]:
        raise RError(f"'z' must have {values.shape[1]} rows, not {len(weights)}")
    return Matrix(values @ weights)


@report.register
def _report(x: KernelMatrix, digits: int | None = None) -> str:
    cells = report(Matrix(x.values, x.kind, x.dimnames), digits)
    return f'An object of class "kernelMatrix"\n{cells}'
