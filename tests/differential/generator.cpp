// Text is made from templates, in which `$` and a letter stands for a random part: see `Generator::part`.
#include "tests/differential/generator.h"

#include <random>
#include <span>
#include <string_view>

namespace weft::test {
namespace {

using Templates = std::span<const std::string_view>;

constexpr std::string_view kPrologue = R"(
typedef struct { uint a; uchar b[4]; float c; } Record;
#define PAIR(is, and, a, b) (a.x is b.x and a.y is b.y)
#define FOUR(is, and, a, b) (PAIR(is, and, a.lo, b.lo) and PAIR(is, and, a.hi, b.hi))
#define EACH(is, and, a, b) (FOUR(is, and, a.lo, b.lo) and FOUR(is, and, a.hi, b.hi))
constant uint table[8] = {3, 1, 4, 1, 5, 9, 2, 6};
uint mix_in(uint x, private uint* state) { if (x & 4) *state += x; return x ^ *state; }
uint bits(float x) { return isnan(x) ? 7 : as_uint(x + 0.0f); }
kernel void k(global uint* out, global uint* counters, global const uint* in, local uint* spare, int limit, uint key) {
  const int x = get_global_id(0) - get_global_offset(0), y = get_global_id(1) - get_global_offset(1);
  const int width = get_global_size(0), height = get_global_size(1), n = width * height * get_global_size(2);
  const int id = ((get_global_id(2) - get_global_offset(2)) * height + y) * width + x;
  global const uchar* bytes = (global const uchar*)in;
  uint a0 = in[id], a1 = id, a2 = get_global_id(0), a3 = key, a4 = y, u0 = key, u1 = limit, u2 = 3;
  float f0 = id * 0.25f, f1 = key % 7;
  uint4 v0 = (uint4)(id, 1, key, x), v1 = 5;
  uint p[8] = {1, 2, 3, 4, id, 6, 7, 8};
  Record r[2] = {{id, {1, 2, 3, 4}, 0.5f}, {key, {5, 6, 7, 8}, 1.5f}};
)";

constexpr std::string_view kGroupPrologue = R"(
  local uint tile[512], tally[4];
  local uint4 quads[2][256];
  const uint size = get_local_size(0) * get_local_size(1) * get_local_size(2);
  const uint lid = (get_local_id(2) * get_local_size(1) + get_local_id(1)) * get_local_size(0) + get_local_id(0);
  u2 += get_group_id(0);
)";

constexpr std::string_view kEpilogue = R"(
  out[id] = a0 + 3 * a1 + 5 * a2 + 7 * a3 + 11 * a4 + u0 + 3 * u1 + 5 * u2;
  out[n + id] = bits(f0) + 3 * bits(f1) + p[key & 7] + r[key & 1].a + r[0].b[1] + bits(r[1].c);
  vstore4(v0 + 3 * v1, id, out + 2 * n);
}
)";

constexpr std::string_view kUniformLeaves[] = {"u0", "u1", "u2", "$c", "$c", "(uint)width"};
constexpr std::string_view kUniforms[] = {"($u + $u)",  "($u * $u)",  "($u ^ $u)",
                                          "($u >> $s)", "in[$u % n]", "table[$u & 7]"};
constexpr std::string_view kLeaves[] = {"$a", "$a", "$a", "(uint)id", "(uint)x", "(uint)y", "$u", "v0.y", "v1.w"};
constexpr std::string_view kExpressions[] = {
    "($e + $e)",
    "($e - $e)",
    "($e * $e)",
    "($e * $c + $u)",
    "($e & $e)",
    "($e | $c)",
    "($e ^ $e)",
    "(($a & $a) | ($a & ($a ^ ~$a)))",
    "($a + $c + $e + rotate($a + $a + $c, $c))",
    "($e >> $s)",
    "($e << ($e & 31))",
    "($e / ($e | 1))",
    "($e % ($u % 61 + 1))",
    "(uint)((int)$e / (int)($e % 9 + 1))",
    "(uint)((int)$e % $p)",
    "($e / $p)",
    "min((uint)$e, (uint)$e)",
    "(uint)max((int)$e, (int)$e)",
    "rotate((uint)$e, (uint)$e)",
    "($b ? $e : $e)",
    "(uint)(((ulong)$e * $e + id) / (($e | 1) + (ulong)key))",
    "mul_hi((uint)$e, (uint)$e)",
    "(uint)(char)$e",
    "popcount((uint)$e)",
    "in[$i]",
    "in[$i]",
    "in[$i]",
    "in[$i * $k + $s % 4]",
    "(uint)bytes[$i]",
    "(uint)bytes[$i * 3 + 1]",
    "table[$e & 7]",
    "(uint)((global const ushort*)in)[$i]",
    "(x > 0 ? in[id - 1] : 0)",
    "(x > 0 && (key >> (id & 15) & 1) ? in[id * $k - 1] : 0)",
    "in[id / 24 * 5 + id % 24]",
    "in[(long)limit + (int)((uint)id * $k + 0x7FFFFFF0u - limit + 0x80000013u) + 1]",
    "(y + 1 < height ? in[id + width] : 9)",
    "(x >= $k ? in[(uint)id - $k % 2] : 1)",
    "p[$e & 7]",
    "p[$u & 7]",
    "(uint)r[$e & 1].b[$e & 3]",
    "r[$u & 1].a",
    "convert_uint_sat($f)",
    "$v.z",
    "(uint)((private uchar*)p)[$e & 31]",
    "(uint)any(as_int4($v))"};
constexpr std::string_view kIndices[] = {"id",
                                         "id",
                                         "(n - 1 - id)",
                                         "(y * width + max(x - $k, 0))",
                                         "(y * width + min(x + $k, width - 1))",
                                         "(x * height + y)",
                                         "clamp(id + $k - 2, 0, n - 1)",
                                         "((id + $k) % n)",
                                         "(id / $p)",
                                         "(id % $p % n)",
                                         "(id & ($p - 1))",
                                         "($e % n)",
                                         "((id ^ $p) % n)",
                                         "(id / ($u % 40 + 1))",
                                         "(id & ~($p - 1))",
                                         "(x < 1 ? id : id - 1)",
                                         "abs(id - $k % n)",
                                         "((long)(id + limit) - limit)",
                                         "((long)(((ulong)x << 32) + ((ulong)(y * width) << 32)) >> 32)",
                                         "((id * 6 + $k) / 3 / 2 % n)",
                                         "((((id * 4 - limit) >> 1) + limit) % n)",
                                         "((uint)id * 8 % 4 + (((uint)id * 2 + key) >> 1) % n / 2)",
                                         "(y * width + x / $p)",
                                         "(size_t)id"};
constexpr std::string_view kConditions[] = {"($e < $e)",
                                            "($e & $p)",
                                            "((int)$e > (int)$e)",
                                            "(id < limit)",
                                            "(x < $c)",
                                            "(x == 0)",
                                            "(y != $k)",
                                            "(id >= $u % 64)",
                                            "($b && $b)",
                                            "($b || $b)",
                                            "!$b",
                                            "($f < $f)",
                                            "($u & 1)",
                                            "(x > 0 && x < width - 1)",
                                            "($e % 3 == 0)"};
constexpr std::string_view kRealLeaves[] = {"f0", "f1", "0.75f", "r[1].c"};
constexpr std::string_view kReals[] = {"($f + $f)",
                                       "($f * $f - $f)",
                                       "($f / (fabs($f) + 1))",
                                       "sqrt(fabs($f))",
                                       "(float)($e % 999)",
                                       "($b ? $f : $f)",
                                       "(float)((double)$f * 0.1)",
                                       "dot(convert_float4($v & 15), (float4)(f1))",
                                       "sin($f)"};
constexpr std::string_view kVectorLeaves[] = {"v0", "v1"};
constexpr std::string_view kVectors[] = {"($v + $v)",
                                         "($v * $e)",
                                         "($v ^ $v).wzyx",
                                         "(uint4)($e, $e, $u, $e)",
                                         "vload4($i, in)",
                                         "((global const uint4*)in)[$i]",
                                         "convert_uint4(vload4($i, bytes))",
                                         "(uint4)(vload3($i, in), $e)",
                                         "($b ? $v : $v)",
                                         "select($v, $v, $v < $v)",
                                         "(uint4)(vload2($i, in), $v.xz)",
                                         "convert_uint4(as_uchar4((uint)$e))",
                                         "(convert_uint4(vload4($i, (global const ushort*)in)).yxwz * $e)",
                                         "(uint4)(v1.x, v1.y, v1.z, v1.w)",
                                         "min($v, $v)",
                                         "($v / ($v | 1))"};

// Each work-item writes only its own words of `out`, in one layout for each range of them.
constexpr std::string_view kSimpleStatements[] = {
    "$a = $e;",
    "$a = $e;",
    "$a += $e;",
    "{ uint t# = $e; t# = mix_in(t#, &$a); $a ^= t#; }",
    "f0 = $f;",
    "f1 += $f;",
    "v0 = $v;",
    "v1 += $v;",
    "v1.y = $e;",
    "p[$e & 7] = $e;",
    "p[$u & 7] += $e;",
    "r[$e & 1].b[$u & 3] = $e;",
    "r[$u & 1] = r[$e & 1];",
    "out[6 * n + id] = $e;",
    "if ($b) { uint t# = out[6 * n + id]; out[6 * n + id] = $e; $a = t#; }",
    "{ uint t# = p[$u & 7]; p[$u & 7] = $e; p[$u & 7] = t#; }",
    "for (int j# = 0; j# < 4 + (key & 3); j#++) $a += in[id * 8 + j#];",
    "out[7 * n + n - 1 - id] += $e;",
    "out[8 * n + x * (n / width) + id / width] = $e;",
    "vstore3($v.xyz, id, out + 9 * n);",
    "out[12 * n + 2 * id] = $e; out[12 * n + 2 * id + 1] = $e;",
    "((global uchar*)(out + 14 * n))[id] = $e;",
    "vstore4(convert_uchar4($v), id, (global uchar*)(out + 15 * n));",
    "((global uint4*)(out + 16 * n))[id] = $v;",
    "out[20 * n + 3 * id + $e % 3] = $e;",
    "((global ushort*)(out + 23 * n))[id] = $e;",
    "vstore4((ushort4)($e, $e, $u, $e), id, (global ushort*)(out + 24 * n));",
    "atomic_add(counters + ($u & 7), $e);",
    "atomic_xor(counters + 8 + ($e & 7), $e);",
    "atomic_max(counters + 16, $e);",
    "{ uint s#, t# = $e; do s# = counters[17]; while (atomic_cmpxchg(counters + 17, s#, s# + t#) != s#); }",
    "for (global const uint* q# = in + (long)(id + limit) - limit; q# < in + 3 * n; q# += n) $a += *q#;",
    "{ volatile uint t# = $i; $a += in[t#]; }",
    "for (uint j# = 0, t# = $e; j# < 2 + (key & 3); j#++) $a = (a0 * a1 + t#) + ($c + (x + a2)) ^ id ^ j# ^ key;",
    "{ uint8 s# = vload8($i, in) * $u % 9, t# = vload8($i, in) % 11; if (EACH(==, ||, s#, t#)) $a += $e; }",
    "{ uint8 s# = vload8($i, in) + $c; uint t# = $e; if (EACH(>, &&, s#, ((uint8)t#))) $a += 3; }",
    "{ ulong s# = (ulong)$e << 29, t# = ~(ulong)$e * key; $a = ((s# ^ t#) & (s# * t#) ^ (s# | ~t#)) >> 20; }",
    "if (id == limit) counters[31] = $e;"};
constexpr std::string_view kDivergentStatements[] = {
    "if ($b) {$D}",
    "if ($b) {$D} else {$D}",
    "if ($b) {$D} else if ($b) {$D}",
    "for (uint i# = 0, m# = $e % 5; i# < m#; i#++) { $a += i#; $L }",
    "for (int i# = id; i# < 3 * n - limit; i# += n) { $a += in[i#]; $D }",
    "for (long i# = id; (int)i# < 2 * n + limit; i# = (int)i# + (size_t)n) { $a ^= in[(int)i#]; $D }",
    "for (uint i# = 0; i# < $k; i#++) { $a += p[i#]; $L }",
    "for (uint i# = 0, m# = $u % 4; i# < m#; i#++) { $a ^= in[i# * n + id]; $L }",
    "{ uint i# = $e % 16; do { $L } while ((i# /= 2) > 1); }",
    "switch ($e % 5) { case 0: $D case 1: $D break; case 3: $D break; default: $D }",
    "{ uint i# = 0; if ($b) goto m#; t#: $D m#: $D if (++i# < 3 && $b) goto t#; }",
    "for (uint i# = 0; i# < 3; i#++) { for (uint j# = $e % 3; j# < 4; j#++) { if ($b) goto e#; $D } } e#: ;"};
constexpr std::string_view kJumps[] = {"if ($b) break;", "if ($b) continue;", "if ($b) { $D break; }"};
constexpr std::string_view kUniformStatements[] = {"u0 = $u;", "u1 += $u;", "if ($u & 1) {$U} else {$U}",
                                                   "for (uint i# = 0, m# = $u % 4; i# < m#; i#++) { u2 += i#; $U }",
                                                   "for (uint i# = 0; i# < 3; i#++) { $U if ($u & 2) break; $U }"};
constexpr std::string_view kBarrierStatements[] = {
    "tile[lid] = $e; $B $a += tile[$e % size]; $B",
    "spare[size - 1 - lid] = $e; $B $D $a ^= spare[lid] + spare[$u % size]; $B",
    "tile[lid] = $e; $B if (lid >= $k) $a += tile[lid - $k % 2]; $B",
    "$B",
    "$a += get_local_id(0) + lid;",
    "tile[lid] = $e; for (uint s# = 256; s# > 0; s# /= 2) { $B if (lid < s# && lid + s# < size) tile[lid] += tile[lid "
    "+ s#]; }"
    " $B $a += tile[0]; $B",
    "tile[lid] = 0; $B if (get_local_id(0) < $c) tile[lid] += lid; if (get_local_id(0) < u1 % 19) tile[lid] += 999; if "
    "(get_local_id(0) == 0) tile[lid] ^= key; $B $a += tile[lid]; $B",
    "for (uint i# = lid; i# < 256; i# += size) tile[i#] = 0; $B atomic_inc(tile + bytes[$i]); atomic_add(tile + "
    "(uchar)$e, 3); $B $a += tile[lid % 256]; $B",
    "if (lid == 0) tally[0] = $u; $B if ($b) atomic_add(tally, $e); $B $a += tally[0]; $B",
    "for (uint i# = lid; i# < 2 * size; i# += size) { spare[lid] = $e + i#; $B $a += spare[(lid + 1) % size]; $B }",
    "quads[1][lid] = (uint4)($e, $e, a1, $u); $B for (uint i# = 0; i# < 1 + (key & 1); i#++) { uint4 q# = "
    "quads[1][lid]; $a += q#.x * q#.w + i#; $B } v1 += quads[1][$u % size] + ((local uint*)(quads[1] + lid + 1))[-2]; "
    "$B",
    "tile[2 * lid] = $e; tile[2 * lid + 1] = $e; $B $a += tile[lid] ^ tile[size + lid]; $B"};

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed) {}

  RandomKernel make() {
    RandomKernel kernel;
    choose_range(kernel);
    has_groups_ = below(2) == 0;
    kernel.source = std::string(kPrologue) + std::string(has_groups_ ? kGroupPrologue : "");
    if (!has_groups_ && below(2) == 0) kernel.source += expand("if (x >= limit || $b) return;\n", 2);
    for (unsigned count = 1 + below(5); count > 0; --count) kernel.source += part('U', 4) + "\n";
    if (below(3) == 0) kernel.source += expand("if ($b) { $D return; }\n", 3);
    kernel.source += kEpilogue;
    return kernel;
  }

 private:
  unsigned below(std::size_t count) { return random_() % count; }

  void choose_range(RandomKernel& kernel) {
    constexpr std::size_t kSizes[] = {1, 2, 3, 4, 7, 8, 12, 16, 28, 32, 33, 64, 100, 128};
    constexpr std::size_t kLargestGroup = 256;
    kernel.dimensions = 1 + below(3);
    const bool has_offset = below(3) == 0;
    for (unsigned d = 0; d < kernel.dimensions; ++d) {
      const std::size_t size = kSizes[below(std::size(kSizes))];
      kernel.local[d] = kernel.group_items() * size <= kLargestGroup ? size : 1;
      kernel.global[d] = kernel.local[d] * (1 + below(d == 0 ? 5 : 2));
      if (has_offset) kernel.offset[d] = below(8) == 0 ? 0xFFFFFFF0U : below(100);
    }
    kernel.limit = static_cast<std::int32_t>(below(kernel.items() + 1));
    kernel.key = random_();
  }

  std::string pick(Templates templates, int depth) { return expand(templates[below(templates.size())], depth); }

  std::string tree(Templates leaves, Templates nodes, int depth) {
    return depth <= 0 || below(3) == 0 ? pick(leaves, 0) : pick(nodes, depth - 1);
  }

  std::string statements(char kind, int depth) {
    std::string text;
    for (unsigned count = 1 + below(2); count > 0; --count) {
      const unsigned choice = below(10);
      if (kind == 'L' && choice < 4) {
        text += pick(kJumps, depth - 1);
      } else if (kind == 'U' && has_groups_ && choice < 4) {
        text += pick(kBarrierStatements, 2);
      } else if (depth > 1 && choice >= 5) {
        text += pick(kind == 'U' && choice >= 8 ? Templates(kUniformStatements) : kDivergentStatements, depth - 1);
      } else {
        text += pick(kSimpleStatements, 2);
      }
    }
    return text;
  }

  std::string part(char kind, int depth) {
    switch (kind) {
      case 'a': return "a" + std::to_string(below(5));
      case 'c': return std::to_string(below(40)) + "u";
      case 'k': return std::to_string(1 + below(4));
      case 'p': return std::to_string(1 << below(7));
      case 's': return std::to_string(below(9));
      case 'u': return tree(kUniformLeaves, kUniforms, std::min(depth, 1));
      case 'e': return tree(kLeaves, kExpressions, std::min(depth, 2));
      case 'f': return tree(kRealLeaves, kReals, depth);
      case 'v': return tree(kVectorLeaves, kVectors, depth);
      case 'i': return depth < 0 ? "id" : pick(kIndices, depth - 1);
      case 'b': return depth < 0 ? "(a0 & 1)" : pick(kConditions, std::min(depth, 2) - 1);
      case 'B': return "barrier(CLK_LOCAL_MEM_FENCE);";
      // Statements: that all work-items reach together (U), that only some do (D), and those in a loop of theirs (L).
      default: return statements(kind, depth);
    }
  }

  /// `#` becomes a number that makes this expansion's names unique.
  std::string expand(std::string_view pattern, int depth) {
    const std::string unique = std::to_string(names_++);
    std::string text;
    for (std::size_t i = 0; i < pattern.size(); ++i) {
      text += pattern[i] == '$' ? part(pattern[++i], depth) : pattern[i] == '#' ? unique : std::string(1, pattern[i]);
    }
    return text;
  }

  std::mt19937 random_;
  bool has_groups_ = false;
  unsigned names_ = 0;
};

}  // namespace

RandomKernel random_kernel(std::uint32_t seed) { return Generator(seed).make(); }

}  // namespace weft::test
