# %% [markdown]
# # How long until it happens?
#
# A trial gave 137 men with advanced lung cancer either the standard chemotherapy or a new one. Did
# the new one help them to live longer? We cannot just average the times, because some men were
# still alive when last seen. Their times are *censored*: we know only that they lived at least so
# long.
#
# Each line of Python has its R twin beside it, or just above it, after `# R:`.
#
# ## Censored times
#
# `Surv` pairs each time, in days, with whether it ended in death, and marks the others with a plus.

# %%
from rstyle import *                                  # R: library(survival)

veteran = data("veteran")                             # R: veteran <- survival::veteran
# R: veteran$arm <- factor(veteran$trt, labels = c("standard", "test"))
veteran["arm"] = factor(veteran.trt, labels=c("standard", "test"))
print_(head(Surv(veteran.time, veteran.status), 14))  # R: head(Surv(veteran$time, veteran$status), 14)
print_(table(died=veteran.status))                    # R: table(died = veteran$status)

# %% [markdown]
# Nine times are censored. To drop them, or to count them as deaths, would throw away what we know
# of those men's survival.
#
# ## Kaplan-Meier curves
#
# At each death, take the share of those still being followed who survived it, and multiply these
# shares together. A censored man counts for as long as he was watched. Here he is a small cross.

# %%
# R: by_arm <- survfit(Surv(time, status) ~ arm, data = veteran)
by_arm = survfit("Surv(time, status) ~ arm", data=veteran)
print_(by_arm)                                    # R: by_arm
plot(by_arm, col=c(1, 2), lwd=2, mark_time=True,  # R: plot(by_arm, col = c(1, 2), lwd = 2, mark.time = TRUE,
     xlab="days", ylab="share alive")             # R:      xlab = "days", ylab = "share alive")
# R: legend("topright", levels(veteran$arm), col = c(1, 2), lwd = 2)
legend("topright", levels(veteran.arm), col=c(1, 2), lwd=2)

# %% [markdown]
# The median is 103 days on the standard treatment, and only 52.5 on the test. That looks damning,
# but the curves cross. Read them at three months and at a year.

# %%
print_(summary(by_arm, times=c(90, 365)))  # R: summary(by_arm, times = c(90, 365))

# %% [markdown]
# The test arm is behind at three months, with 38% alive against 55%, and ahead at a year, with 11%
# against 7%. The intervals overlap at both, and by a year only ten men are left to tell us
# anything.
#
# The *log-rank test* weighs the whole of the curves. At each death, it asks how many each arm
# should expect if the treatments were alike.

# %%
print_(survdiff("Surv(time, status) ~ arm", data=veteran))  # R: survdiff(Surv(time, status) ~ arm, data = veteran)

# %% [markdown]
# Each arm had almost exactly the deaths expected. That is no evidence of a difference, though an
# early harm and a late benefit would cancel in this test.
#
# ## Cox regression
#
# The *hazard* is the rate of dying among those still alive. Cox's model lets it vary freely with
# time, and has each predictor multiply it by a constant. We add the type of tumour, and `karno`, a
# score out of 100 for how well the man could look after himself.

# %%
# R: cox <- coxph(Surv(time, status) ~ arm + karno + celltype, data = veteran)
cox = coxph("Surv(time, status) ~ arm + karno + celltype", data=veteran)
print_(cox)                          # R: cox
print_(round(exp(confint(cox)), 2))  # R: round(exp(confint(cox)), 2)

# %% [markdown]
# `exp(coef)` is the *hazard ratio*. The test arm's is 1.3, with an interval from 0.88 to 1.93, so
# the trial cannot tell a small benefit from a large harm. The patient matters more than the
# treatment. Each point of `karno` lowers the hazard by 3%, and an adenocarcinoma has three times
# the hazard of a squamous tumour, the first level.
#
# Ratios are hard to picture, so ask for the curves of three imagined patients.

# %%
# R: patients <- data.frame(arm = "standard", karno = c(30, 60, 90), celltype = "squamous")
patients = data_frame(arm="standard", karno=c(30, 60, 90), celltype="squamous")
expected = survfit(cox, newdata=patients)  # R: expected <- survfit(cox, newdata = patients)
print_(expected)                           # R: expected
# R: plot(expected, col = c(2, 1, 4), lwd = 2, xlab = "days", ylab = "share alive")
plot(expected, col=c(2, 1, 4), lwd=2, xlab="days", ylab="share alive")
# R: legend("topright", paste("karno", patients$karno), col = c(2, 1, 4), lwd = 2)
legend("topright", paste("karno", patients.karno), col=c(2, 1, 4), lwd=2)

# %% [markdown]
# Their medians are about two months, five months and thirteen.
#
# ## Are the hazards proportional?
#
# The model assumes that each ratio is the same on the first day as on the five-hundredth. `cox_zph`
# tests that, and plots the coefficient as it would be if it could change with time.

# %%
check = cox_zph(cox)      # R: check <- cox.zph(cox)
print_(check)             # R: check
plot(check, var="karno")  # R: plot(check, var = "karno")
abline(h=0, col=2)        # R: abline(h = 0, col = 2)

# %% [markdown]
# The assumption fails for `karno` and for the type of tumour. The curve for `karno` starts well
# below zero, and from about day 100 its band includes zero.
#
# There is a remedy for each. `strata` gives every type of tumour a baseline hazard of its own. And
# we can fit `karno` twice: to the first 90 days, censoring everyone who outlives them, and to the
# men who did.

# %%
# R: early <- coxph(Surv(pmin(time, 90), status * (time <= 90)) ~ karno + strata(celltype), veteran)
early = coxph("Surv(pmin(time, 90), status * (time <= 90)) ~ karno + strata(celltype)", veteran)
# R: late <- coxph(Surv(time, status) ~ karno + strata(celltype), veteran, subset = time > 90)
late = coxph("Surv(time, status) ~ karno + strata(celltype)", veteran, subset="time > 90")
# R: round(exp(10 * c(early = coef(early), late = coef(late))), 2)
print_(round(exp(10 * c(early=coef(early), late=coef(late))), 2))

# %% [markdown]
# Ten points of `karno` cut the hazard by 37% in the first three months, and by nothing that we can
# detect afterwards. The score says how ill a man is *now*, and it goes stale. The 3% a point was an
# average of the two periods, so distrust the tails of the three curves above.
#
# ## The same in statsmodels
#
# Here is the first Cox model again, on a plain DataFrame.

# %%
from statsmodels.duration.hazard_regression import PHReg

plain = veteran.to_pandas()
for ties in ["breslow", "efron"]:
    model = PHReg.from_formula("time ~ arm + karno + celltype", plain, status="status", ties=ties)
    estimates = dict(zip(model.exog_names, model.fit().params))
    print(f"{ties:8} test arm {estimates['arm[T.test]']:.4f}   karno {estimates['karno']:.4f}")

# %% [markdown]
# Several men died on the same day, and the model needs to know who went first. R deals with such
# ties by Efron's approximation, and statsmodels by Breslow's, which is cruder, unless told
# otherwise. With `ties="efron"` the coefficients are R's. The gap is small here, and grows when
# times are rounded to months or years.
#
# The manual has more on [survival](../../docs/survival.md). Next: [the tidyverse](tidyverse.md).
