// The polynomials and split constants of the math functions on double. Made by coefficients.sollya.
#pragma once

// The first part has few bits, so that its product with an exponent is exact, and the second is positive.
#define LN2_0 (0x1.62e42fefa2p-1)
#define LN2_1 (0x1.9ef35793c7673p-41)
#define LOG10_2_0 (0x1.34413509f6p-2)
#define LOG10_2_1 (0x1.9fef311f12b36p-42)

// All parts are positive, so that taking no multiple of them from -0 leaves -0.
#define PI_0 (0x1.921fb54442d18p1)
#define PI_1 (0x1.1a62633145c06p-53)
#define PI_2 (0x1.c1cd129024e09p-106)

#define LOG10_E_0 (0x1.bcb7b1526e50ep-2)
#define LOG10_E_1 (0x1.95355baaafad3p-57)

/// The sum of these is 2^256 / pi.
static constant double kInversePi[] = {
    0x1.45f306dc9c883p254,    //
    -0x1.6b01ec5417056p200,   //
    -0x1.6447e493ad4cep146,   //
    0x1.e21c820ff28b2p92,     //
    -0x1.508510ea79237p37,    //
    0x1.b8e909374b802p-19,    //
    -0x1.b6d115f62e6dep-73,   //
    -0x1.80f10a71a76b3p-128,  //
    0x1.cfba208d7d4bbp-183,   //
    -0x1.2edec598e3f65p-239,  //
    -0x1.741037d8cdc54p-294,  //
    0x1.cc1a99cfa4e42p-348,   //
    0x1.7e2ef7e4a0ec8p-403,   //
    -0x1.da00087e99fcp-463,   //
    -0x1.0d0ee74a5f593p-517,  //
    0x1.f6d367ecf27cbp-573,   //
    0x1.36e9e8c7ecd3dp-630,   //
    -0x1.00ae9456c229cp-684,  //
    -0x1.41a0e84c2f8c6p-741,  //
    -0x1.0eb5ada2b2809p-798,  //
    -0x1.0277039517bd5p-852,  //
    0x1.98237e3db5d6p-912,    //
};

/// exp(x) = 1 + x P(x), with a relative error below 2^-57.
INLINE double exp_polynomial(double x) {
  const double square = x * x;
  double even = 0x1.ae14986273112p-26;
  double odd = 0x1.28b0b201c999p-22;
  even = madd(even, square, 0x1.71dec61c567b4p-19);
  odd = madd(odd, square, 0x1.a0199603d82e8p-16);
  even = madd(even, square, 0x1.a01a015587441p-13);
  odd = madd(odd, square, 0x1.6c16c185ee646p-10);
  even = madd(even, square, 0x1.111111111fa15p-7);
  odd = madd(odd, square, 0x1.555555554fe59p-5);
  even = madd(even, square, 0x1.555555555551bp-3);
  odd = madd(odd, square, 0x1.000000000000cp-1);
  const double p = madd(even, x, odd);
  return madd(p, x, 0x1p0);
}

/// exp2(x) = 1 + x P(x), with a relative error below 2^-57.
INLINE double exp2_polynomial(double x) {
  const double square = x * x;
  double even = 0x1.e9731780488cp-32;
  double odd = 0x1.e61d4332035bap-28;
  even = madd(even, square, 0x1.b52522bc20bcdp-24);
  odd = madd(odd, square, 0x1.62bfc6596be6ap-20);
  even = madd(even, square, 0x1.ffcbfc6685ee5p-17);
  odd = madd(odd, square, 0x1.4309130f6cbdbp-13);
  even = madd(even, square, 0x1.5d87fe789e96fp-10);
  odd = madd(odd, square, 0x1.3b2ab6fb9fda6p-7);
  even = madd(even, square, 0x1.c6b08d704a12cp-5);
  odd = madd(odd, square, 0x1.ebfbdff82c5a6p-3);
  const double p = madd(even, x, odd);
  return madd(p, x, 0x1.62e42fefa39efp-1);
}

/// expm1(x) = x + x^2 P(x), with a relative error below 2^-61.
INLINE double expm1_polynomial(double x) {
  const double square = x * x;
  double even = 0x1.1f1a36b1732a4p-29;
  double odd = 0x1.af5f2c470a41p-26;
  even = madd(even, square, 0x1.27e5133987e42p-22);
  odd = madd(odd, square, 0x1.71ddf80f8671p-19);
  even = madd(even, square, 0x1.a01a018e0f1d8p-16);
  odd = madd(odd, square, 0x1.a01a01b0036dap-13);
  even = madd(even, square, 0x1.6c16c16c1aafep-10);
  odd = madd(odd, square, 0x1.111111110f655p-7);
  even = madd(even, square, 0x1.555555555554dp-5);
  odd = madd(odd, square, 0x1.5555555555559p-3);
  const double p = madd(even, x, odd);
  return madd(p, x, 0x1p-1);
}

/// sinh(x) = x + x^3 P(x^2), with a relative error below 2^-61.
INLINE double sinh_polynomial(double x) {
  double p = 0x1.b52ebddfb4fbp-41;
  p = madd(p, x, 0x1.6118df7177367p-33);
  p = madd(p, x, 0x1.ae646b4d5f194p-26);
  p = madd(p, x, 0x1.71de3a40565e2p-19);
  p = madd(p, x, 0x1.a01a01a0318d8p-13);
  p = madd(p, x, 0x1.111111111104p-7);
  return madd(p, x, 0x1.5555555555556p-3);
}

/// sin(x) = x + x^3 P(x^2) up to pi/2, with a relative error below 2^-61.
INLINE double sin_polynomial(double x) {
  double p = 0x1.883397b046c35p-49;
  p = madd(p, x, -0x1.ae438c4569b74p-41);
  p = madd(p, x, 0x1.6123cd208ce83p-33);
  p = madd(p, x, -0x1.ae6454d4c2c1ep-26);
  p = madd(p, x, 0x1.71de3a52a124ep-19);
  p = madd(p, x, -0x1.a01a01a014d77p-13);
  p = madd(p, x, 0x1.11111111110c8p-7);
  return madd(p, x, -0x1.5555555555555p-3);
}

/// sin(x) = x + x^3 P(x^2) up to pi/4, with a relative error below 2^-57.
INLINE double octant_sin_polynomial(double x) {
  double p = 0x1.5d8d6e1091ee7p-33;
  p = madd(p, x, -0x1.ae5e52092adc8p-26);
  p = madd(p, x, 0x1.71de355c5f14p-19);
  p = madd(p, x, -0x1.a01a019befb93p-13);
  p = madd(p, x, 0x1.111111110f751p-7);
  return madd(p, x, -0x1.5555555555548p-3);
}

/// cos(x) = 1 + x^2 P(x^2) up to pi/4, with a relative error below 2^-63.
INLINE double octant_cos_polynomial(double x) {
  double p = -0x1.8f9e9abbde535p-37;
  p = madd(p, x, 0x1.1ee9cb645536cp-29);
  p = madd(p, x, -0x1.27e4f7d74569ep-22);
  p = madd(p, x, 0x1.a01a019c66cap-16);
  p = madd(p, x, -0x1.6c16c16c14e3fp-10);
  p = madd(p, x, 0x1.555555555554ap-5);
  return madd(p, x, -0x1p-1);
}

/// asin(x) = x + x^3 P(x^2), with a relative error below 2^-55.
INLINE double asin_polynomial(double x) {
  const double square = x * x;
  double odd = 0x1.056d6c4746a55p-5;
  double even = -0x1.09d327898dbebp-6;
  odd = madd(odd, square, 0x1.3ff4a924fe512p-6);
  even = madd(even, square, 0x1.abcf5d71aea63p-8);
  odd = madd(odd, square, 0x1.8ec2fc9502512p-7);
  even = madd(even, square, 0x1.c6fdc1ad0a76dp-7);
  odd = madd(odd, square, 0x1.1c6be1a66c286p-6);
  even = madd(even, square, 0x1.6e89f4401af12p-6);
  odd = madd(odd, square, 0x1.f1c72c38fb295p-6);
  even = madd(even, square, 0x1.6db6db427a4f9p-5);
  odd = madd(odd, square, 0x1.333333336e80fp-4);
  const double p = madd(even, x, odd);
  return madd(p, x, 0x1.555555555539p-3);
}

/// atan(x) = x + x^3 P(x^2), with a relative error below 2^-54.
INLINE double atan_polynomial(double x) {
  const double square = x * x;
  double even = -0x1.53e5c945a5972p-16;
  double odd = 0x1.d3bb114308665p-13;
  even = madd(even, square, -0x1.312a3f0f4be7ep-10);
  odd = madd(odd, square, 0x1.f96cc735b95bbp-9);
  even = madd(even, square, -0x1.2cf76bf2b3bb3p-7);
  odd = madd(odd, square, 0x1.162c3d9848504p-6);
  even = madd(even, square, -0x1.a726a91b98786p-6);
  odd = madd(odd, square, 0x1.1715db01ab93fp-5);
  even = madd(even, square, -0x1.4f4521ca5cfb6p-5);
  odd = madd(odd, square, 0x1.7ee3f62d7bc64p-5);
  even = madd(even, square, -0x1.ad32ba4e0d4f4p-5);
  odd = madd(odd, square, 0x1.e1781735b8a87p-5);
  even = madd(even, square, -0x1.11089d02de0f7p-4);
  odd = madd(odd, square, 0x1.3b12b2e8e2d49p-4);
  even = madd(even, square, -0x1.745d02310537cp-4);
  odd = madd(odd, square, 0x1.c71c709e19f6ap-4);
  even = madd(even, square, -0x1.2492491fa2135p-3);
  odd = madd(odd, square, 0x1.999999998411p-3);
  const double p = madd(even, x, odd);
  return madd(p, x, -0x1.555555555544cp-2);
}

#define ERFC_PIVOT 4

/// erfc(a) exp(a^2) (a + pivot) = P(x) where x = (a - pivot) / (a + pivot), with a relative error below 2^-52.
INLINE double erfc_polynomial(double x) {
  const double square = x * x;
  double even = -0x1.f613bef963cb7p-28;
  double odd = 0x1.980d8bcd9bdedp-28;
  even = madd(even, square, 0x1.c82b0657b45cep-24);
  odd = madd(odd, square, -0x1.7db8c68fc584bp-24);
  even = madd(even, square, -0x1.bbf993f22ddf6p-21);
  odd = madd(odd, square, 0x1.826a6d9828a83p-20);
  even = madd(even, square, 0x1.3a3aceb143a6ap-18);
  odd = madd(odd, square, -0x1.3c98bc833beb7p-16);
  even = madd(even, square, -0x1.e744cd074662dp-19);
  odd = madd(odd, square, 0x1.72cfa7165e7eap-13);
  even = madd(even, square, -0x1.dd28997b2f514p-12);
  odd = madd(odd, square, -0x1.269b8d4ee75e1p-12);
  even = madd(even, square, 0x1.908f48027ca8cp-8);
  odd = madd(odd, square, -0x1.b00c050bfaab5p-6);
  even = madd(even, square, 0x1.38dbd2c779d5bp-4);
  odd = madd(odd, square, -0x1.645fd8a507fd7p-3);
  even = madd(even, square, 0x1.52cac237151edp-2);
  odd = madd(odd, square, -0x1.14eacb1acf926p-1);
  even = madd(even, square, 0x1.8be202d26c60ap-1);
  odd = madd(odd, square, -0x1.f3fe31ecb49d8p-1);
  const double p = madd(even, x, odd);
  return madd(p, x, 0x1.18932bf08e155p0);
}

/// 1 / gamma(1 + x) = 1 + x P(x), with a relative error below 2^-57.
INLINE double gamma_polynomial(double x) {
  const double square = x * x;
  double even = 0x1.32d850db4bb3p-28;
  double odd = -0x1.aecc8c01f73c1p-23;
  even = madd(even, square, 0x1.3063beb2e7fddp-20);
  odd = madd(odd, square, -0x1.5038d1250af1ap-20);
  even = madd(even, square, -0x1.51cfa813896bap-16);
  odd = madd(odd, square, 0x1.0c8ab32763ce7p-13);
  even = madd(even, square, -0x1.c364f8d38114dp-13);
  odd = madd(odd, square, -0x1.317113a4be9e2p-10);
  even = madd(even, square, 0x1.d919c52416178p-8);
  odd = madd(odd, square, -0x1.3b4af282ddce9p-7);
  even = madd(even, square, -0x1.59af103c2ea89p-5);
  odd = madd(odd, square, 0x1.5512320b4336cp-3);
  even = madd(even, square, -0x1.5815e8fa271bcp-5);
  odd = madd(odd, square, -0x1.4fcf4026afa26p-1);
  const double p = madd(even, x, odd);
  return madd(p, x, 0x1.2788cfc6fb619p-1);
}

/// Stirling's series for log(gamma(x)) ends in P(1 / x^2) / x.
INLINE double stirling_polynomial(double x) {
  double p = 0x1.a41a41a41a41ap-8;
  p = madd(p, x, -0x1.f6ab0d9993c7dp-10);
  p = madd(p, x, 0x1.b951e2b18ff23p-11);
  p = madd(p, x, -0x1.3813813813814p-11);
  p = madd(p, x, 0x1.a01a01a01a01ap-11);
  p = madd(p, x, -0x1.6c16c16c16c17p-9);
  return madd(p, x, 0x1.5555555555555p-4);
}

/// erf(x) = x P(x^2), with a relative error below 2^-56.
INLINE double erf_polynomial(double x) {
  const double square = x * x;
  double odd = -0x1.ab15c51d2ebebp-31;
  double even = 0x1.d6e3ddfeb1f49p-27;
  odd = madd(odd, square, -0x1.5bfe76384472p-23);
  even = madd(even, square, 0x1.b97e44280cfb9p-20);
  odd = madd(odd, square, -0x1.f4ca204c771c5p-17);
  even = madd(even, square, 0x1.f9a2b75531772p-14);
  odd = madd(odd, square, -0x1.c02db0149d904p-11);
  even = madd(even, square, 0x1.565bccf7e2856p-8);
  odd = madd(odd, square, -0x1.b82ce311ee09bp-6);
  even = madd(even, square, 0x1.ce2f21a0408d1p-4);
  odd = madd(odd, square, -0x1.812746b0379b2p-2);
  const double p = madd(even, x, odd);
  return madd(p, x, 0x1.20dd750429b6dp0);
}

/// 2 atanh(x) = 2 x + x^3 P(x^2), with a relative error below 2^-59.
INLINE double log_polynomial(double x) {
  double p = 0x1.2f041b9b27db2p-3;
  p = madd(p, x, 0x1.39a1e2d9e1db5p-3);
  p = madd(p, x, 0x1.74663d045f9e1p-3);
  p = madd(p, x, 0x1.c71c521481016p-3);
  p = madd(p, x, 0x1.24924941e082ap-2);
  p = madd(p, x, 0x1.999999997ff2bp-2);
  return madd(p, x, 0x1.5555555555592p-1);
}

#define TWO_THIRDS_0 (0x1.5555555555555p-1)
#define TWO_THIRDS_1 (0x1.5555555555555p-55)

/// 2 atanh(x) = 2 x + 2/3 x^3 + x^5 P(x^2), with a relative error below 2^-66.
INLINE double wide_log_polynomial(double x) {
  double p = 0x1.0e431a3cc32p-3;
  p = madd(p, x, 0x1.0f7fe08912b6dp-3);
  p = madd(p, x, 0x1.3b1eec5023488p-3);
  p = madd(p, x, 0x1.745ce9e27fce6p-3);
  p = madd(p, x, 0x1.c71c722d673p-3);
  p = madd(p, x, 0x1.2492492457d62p-2);
  return madd(p, x, 0x1.9999999999b3p-2);
}
