from rstyle import TukeyHSD, anova, aov, data, lm, tidy


def test_tables_are_tidied():
    fit = aov("breaks ~ wool + tension", data("warpbreaks"))
    assert tidy(fit).equals(tidy(anova(fit)).astype({"df": float}))  # As in broom.
    assert tidy(fit).term.tolist() == ["wool", "tension", "Residuals"]
    assert tidy(TukeyHSD(fit)).contrast.tolist() == ["B-A", "M-L", "H-L", "H-M"]
    several = tidy(lm("cbind(mpg, hp) ~ wt", data("mtcars")))
    assert several.response.tolist() == ["mpg", "mpg", "hp", "hp"]
