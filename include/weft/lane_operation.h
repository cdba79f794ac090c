// The constant operands of `__weft_combine_*`. Read by C++ and by the OpenCL C of kernel-lib/.
#pragma once

enum WeftLaneOperation {
  WEFT_ADD,
  WEFT_MUL,
  WEFT_MIN,  ///< Signed, or floating-point as `fmin`.
  WEFT_MAX,
  WEFT_UNSIGNED_MIN,
  WEFT_UNSIGNED_MAX,
  WEFT_AND,
  WEFT_OR,
  WEFT_XOR,
};

/// The lanes whose values a lane receives.
enum WeftLaneSpan { WEFT_REDUCE, WEFT_SCAN_INCLUSIVE, WEFT_SCAN_EXCLUSIVE };
