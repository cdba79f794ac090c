// The families of functions that are written once, for `real`, and compiled for both float and double.
#pragma once

#include "kernel-lib/math/error_function.h"
#include "kernel-lib/math/exponent.h"
#include "kernel-lib/math/exponential.h"
#include "kernel-lib/math/gamma.h"
#include "kernel-lib/math/hyperbolic.h"
#include "kernel-lib/math/inverse_trigonometric.h"
#include "kernel-lib/math/logarithm.h"
#include "kernel-lib/math/power.h"
#include "kernel-lib/math/remainder.h"
#include "kernel-lib/math/trigonometric.h"
