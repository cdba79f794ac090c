// The polynomials and split constants of the math functions on float. Made by coefficients.sollya.
#pragma once

// The first part has few bits, so that its product with an exponent is exact, and the second is positive.
#define LN2_0 (0x1.62e4p-1f)
#define LN2_1 (0x1.7f7d1cp-20f)
#define LOG10_2_0 (0x1.344p-2f)
#define LOG10_2_1 (0x1.3509f8p-18f)

// All parts are positive, so that taking no multiple of them from -0 leaves -0.
#define PI_0 (0x1.921fb4p1f)
#define PI_1 (0x1.4442dp-23f)
#define PI_2 (0x1.84698ap-47f)

#define LOG10_E_0 (0x1.bcb7b2p-2f)
#define LOG10_E_1 (-0x1.5b235ep-27f)

/// The sum of these is 2^256 / pi.
static constant double kInversePi[] = {
    0x1.45f306dc9c883p254,   //
    -0x1.6b01ec5417056p200,  //
    -0x1.6447e493ad4cep146,  //
    0x1.e21c820ff28b2p92,    //
};

/// exp(x) = 1 + x P(x), with a relative error below 2^-23.
INLINE float exp_polynomial(float x) {
  float p = 0x1.0fa386p-7f;
  p = madd(p, x, 0x1.573acep-5f);
  p = madd(p, x, 0x1.555a7ap-3f);
  p = madd(p, x, 0x1.fffdc4p-2f);
  return madd(p, x, 0x1.fffff6p-1f);
}

/// exp2(x) = 1 + x P(x), with a relative error below 2^-23.
INLINE float exp2_polynomial(float x) {
  float p = 0x1.5bfd58p-10f;
  p = madd(p, x, 0x1.3ceaf8p-7f);
  p = madd(p, x, 0x1.c6b69ap-5f);
  p = madd(p, x, 0x1.ebf9bap-3f);
  return madd(p, x, 0x1.62e42ap-1f);
}

/// expm1(x) = x + x^2 P(x), with a relative error below 2^-26.
INLINE float expm1_polynomial(float x) {
  float p = 0x1.6b7376p-10f;
  p = madd(p, x, 0x1.12279ep-7f);
  p = madd(p, x, 0x1.555716p-5f);
  p = madd(p, x, 0x1.5554bp-3f);
  return madd(p, x, 0x1.fffffep-2f);
}

/// sinh(x) = x + x^3 P(x^2), with a relative error below 2^-25.
INLINE float sinh_polynomial(float x) {
  float p = 0x1.ab3fdp-13f;
  p = madd(p, x, 0x1.10f768p-7f);
  return madd(p, x, 0x1.555598p-3f);
}

/// sin(x) = x + x^3 P(x^2) up to pi/2, with a relative error below 2^-27.
INLINE float sin_polynomial(float x) {
  float p = 0x1.5d9e02p-19f;
  p = madd(p, x, -0x1.9f6e8ep-13f);
  p = madd(p, x, 0x1.110ed2p-7f);
  return madd(p, x, -0x1.55554cp-3f);
}

/// sin(x) = x + x^3 P(x^2) up to pi/4, with a relative error below 2^-27.
INLINE float octant_sin_polynomial(float x) {
  float p = -0x1.9916a8p-13f;
  p = madd(p, x, 0x1.1106bcp-7f);
  return madd(p, x, -0x1.555544p-3f);
}

/// cos(x) = 1 + x^2 P(x^2) up to pi/4, with a relative error below 2^-24.
INLINE float octant_cos_polynomial(float x) {
  float p = -0x1.641454p-10f;
  p = madd(p, x, 0x1.553d2ep-5f);
  return madd(p, x, -0x1.ffffacp-2f);
}

/// asin(x) = x + x^3 P(x^2), with a relative error below 2^-27.
INLINE float asin_polynomial(float x) {
  float p = 0x1.5959aap-5f;
  p = madd(p, x, 0x1.8c415ap-6f);
  p = madd(p, x, 0x1.747b72p-5f);
  p = madd(p, x, 0x1.330206p-4f);
  return madd(p, x, 0x1.5555c8p-3f);
}

/// atan(x) = x + x^3 P(x^2), with a relative error below 2^-25.
INLINE float atan_polynomial(float x) {
  float p = 0x1.7ec1c4p-9f;
  p = madd(p, x, -0x1.0c23fep-6f);
  p = madd(p, x, 0x1.61f756p-5f);
  p = madd(p, x, -0x1.3553f4p-4f);
  p = madd(p, x, 0x1.b4dfdcp-4f);
  p = madd(p, x, -0x1.230abp-3f);
  p = madd(p, x, 0x1.9978eep-3f);
  return madd(p, x, -0x1.5554dcp-2f);
}

#define ERFC_PIVOT 2

/// erfc(a) exp(a^2) (a + pivot) = P(x) where x = (a - pivot) / (a + pivot), with a relative error below 2^-24.
INLINE float erfc_polynomial(float x) {
  float p = -0x1.e21758p-12f;
  p = madd(p, x, -0x1.8acc94p-11f);
  p = madd(p, x, 0x1.865e02p-9f);
  p = madd(p, x, 0x1.a5cd52p-8f);
  p = madd(p, x, -0x1.5ffe32p-6f);
  p = madd(p, x, -0x1.2a79d4p-5f);
  p = madd(p, x, 0x1.1e2d58p-2f);
  p = madd(p, x, -0x1.5fd39p-1f);
  return madd(p, x, 0x1.058672p0f);
}

/// 1 / gamma(1 + x) = 1 + x P(x), with a relative error below 2^-27.
INLINE float gamma_polynomial(float x) {
  float p = -0x1.1201dcp-10f;
  p = madd(p, x, 0x1.d16868p-8f);
  p = madd(p, x, -0x1.3c8284p-7f);
  p = madd(p, x, -0x1.598558p-5f);
  p = madd(p, x, 0x1.55148ep-3f);
  p = madd(p, x, -0x1.58183p-5f);
  p = madd(p, x, -0x1.4fcf46p-1f);
  return madd(p, x, 0x1.2788dp-1f);
}

/// Stirling's series for log(gamma(x)) ends in P(1 / x^2) / x.
INLINE float stirling_polynomial(float x) {
  float p = -0x1.6c16c2p-9f;
  return madd(p, x, 0x1.555556p-4f);
}

/// erf(x) = 1 - exp(-x P(x)) up to 4.
INLINE float erf_polynomial(float x) {
  float p = 0x1.ed6b52p-16f;
  p = madd(p, x, -0x1.42c7d6p-12f);
  p = madd(p, x, 0x1.192b36p-10f);
  p = madd(p, x, 0x1.b27f24p-12f);
  p = madd(p, x, -0x1.3e84d6p-6f);
  p = madd(p, x, 0x1.a540fep-4f);
  p = madd(p, x, 0x1.45f23ap-1f);
  return madd(p, x, 0x1.20dd76p0f);
}

/// log1p(x) = x + x^2 P(x), with a relative error below 2^-24.
INLINE float log_polynomial(float x) {
  float p = 0x1.65f522p-4f;
  p = madd(p, x, -0x1.251642p-3f);
  p = madd(p, x, 0x1.31837ep-3f);
  p = madd(p, x, -0x1.535a14p-3f);
  p = madd(p, x, 0x1.98d2aap-3f);
  p = madd(p, x, -0x1.0004bp-2f);
  p = madd(p, x, 0x1.5556f4p-2f);
  return madd(p, x, -0x1.fffffap-2f);
}

/// exp2(x) = 1 + x P(x), with a relative error below 2^-23.
INLINE float native_exp2_polynomial(float x) {
  float p = 0x1.e9689ep-10f;
  p = madd(p, x, 0x1.277c32p-7f);
  p = madd(p, x, 0x1.c91c0ep-5f);
  p = madd(p, x, 0x1.ebdb6ap-3f);
  return madd(p, x, 0x1.62e4bap-1f);
}

/// exp2(x) = 1 + x P(x), with a relative error below 2^-13.
INLINE float half_exp2_polynomial(float x) {
  float p = 0x1.3baa94p-4f;
  p = madd(p, x, 0x1.d23796p-3f);
  return madd(p, x, 0x1.63e658p-1f);
}

/// log2(1 + x) = x P(x), with a relative error below 2^-22.
INLINE float native_log2_polynomial(float x) {
  float p = -0x1.27d436p-3f;
  p = madd(p, x, 0x1.dddcf6p-3f);
  p = madd(p, x, -0x1.fe0fp-3f);
  p = madd(p, x, 0x1.261abcp-2f);
  p = madd(p, x, -0x1.70e12ep-2f);
  p = madd(p, x, 0x1.ec75cap-2f);
  p = madd(p, x, -0x1.715528p-1f);
  return madd(p, x, 0x1.715476p0f);
}

/// log2(1 + x) = x P(x), with a relative error below 2^-14.
INLINE float half_log2_polynomial(float x) {
  float p = 0x1.04d28cp-2f;
  p = madd(p, x, -0x1.9045a8p-2f);
  p = madd(p, x, 0x1.f0f594p-2f);
  p = madd(p, x, -0x1.70ec96p-1f);
  return madd(p, x, 0x1.715142p0f);
}

/// sin(2 pi x) = x (1/4 - x^2) P(x^2), with a relative error below 2^-21.
INLINE float native_sin_polynomial(float x) {
  float p = 0x1.8031b8p3f;
  p = madd(p, x, -0x1.303b7ap5f);
  p = madd(p, x, 0x1.0c2138p6f);
  p = madd(p, x, -0x1.035658p6f);
  return madd(p, x, 0x1.921facp4f);
}

/// cos(2 pi x) = (1 - 16 x^2) (1 + x^2 P(x^2)), with a relative error below 2^-25.
INLINE float native_cos_polynomial(float x) {
  float p = -0x1.a5c0bp-2f;
  p = madd(p, x, 0x1.999574p0f);
  p = madd(p, x, -0x1.d4a186p1f);
  p = madd(p, x, 0x1.472934p2f);
  return madd(p, x, -0x1.de9e4ap1f);
}

/// exp(x) = 1 + x P(x), with a relative error below 2^-28.
INLINE double wide_exp_polynomial(double x) {
  double p = 0x1.6ae6f5a624c8fp-10;
  p = madd(p, x, 0x1.1267c0b87f762p-7);
  p = madd(p, x, 0x1.5558234dc7eap-5);
  p = madd(p, x, 0x1.555418ed518a5p-3);
  p = madd(p, x, 0x1.fffffc1af2433p-2);
  return madd(p, x, 0x1.0000008a70d6ep0);
}

/// 2 atanh(x) = 2 x + x^3 P(x^2), with a relative error below 2^-30.
INLINE double wide_log_polynomial(double x) {
  double p = 0x1.31e1fbd2b09c7p-2;
  p = madd(p, x, 0x1.995ec60a6e9abp-2);
  return madd(p, x, 0x1.55557a1569298p-1);
}
