from rstyle.models.core.loglik import LogLik, _aic, _bic

__all__ = ["LogLik", "akaike", "schwarz"]
akaike, schwarz = _aic, _bic
