// Writes the kernel for a batch of math functions, and moves their arguments and results.
#include "tests/math/math_fixture.h"

#include <fmt/format.h>

#include "tests/math/inputs.h"

namespace weft::test {
namespace {

constexpr const char* kPrologue = R"(
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define vload(i, p) p[i]
#define vstore(value, i, p) p[i] = value
#define CODE(n) convert_{code}{width}(n)
#define RUN(index, call) {{ \
  size_t i = index * get_global_size(0) + get_global_id(0); \
  {type}{width} x = vload{width}(i, xs), y = vload{width}(i, ys), z = vload{width}(i, zs); \
  int{width} n = vload{width}(i, ns); \
  vstore{width}(convert_{type}{width}(call), i, results); \
}}
kernel void k(global {type}* xs, global {type}* ys, global {type}* zs, global int* ns, global {type}* results,
              global {type}{width}* global_second, global int{width}* global_count,
              local {type}{width}* local_second, local int{width}* local_count) {{
  {type}{width} private_second[1];
  int{width} private_count[1];
  size_t private_id = 0, local_id = get_local_id(0), global_id = get_global_id(0);
  {space} {type}{width}* second = {storage}_second + {storage}_id;
  {space} int{width}* count = {storage}_count + {storage}_id;
)";

std::string source_of(const Batch& batch, const Calling& calling) {
  constexpr std::array kCodes{"ushort", "uint", "ulong"};
  std::string source = fmt::format(
      kPrologue, fmt::arg("type", batch.format.name), fmt::arg("code", kCodes[batch.format.index]),
      fmt::arg("width", calling.width == 1 ? "" : std::to_string(calling.width)), fmt::arg("space", calling.space),
      fmt::arg("storage", calling.space == "generic" ? "private" : calling.space));
  for (std::size_t i = 0; i < batch.functions.size(); ++i) {
    source += fmt::format("  RUN({}, ({}))\n", i, batch.functions[i].call);
  }
  return source + "}\n";
}

template <typename T, typename Field>
std::vector<T> column(const Batch& batch, Field Arguments::* field) {
  std::vector<T> values;
  for (const auto& inputs : batch.inputs) {
    for (const Arguments& in : inputs) values.push_back(static_cast<T>(in.*field));
  }
  return values;
}

}  // namespace

Batch::Batch(const Format& format, std::vector<Function> functions, std::size_t count)
    : format(format), functions(std::move(functions)) {
  for (const Function& function : this->functions) inputs.push_back(make_inputs(function, format, count));
}

Results MathTest::evaluate(const Batch& batch, const Calling& calling) {
  // OpenCL C 1.2 has an overload for each named address space, and 3.0 takes them all as generic.
  const char* version = calling.space == "generic" ? " -cl-std=CL3.0" : " -cl-std=CL1.2";
  cl_kernel kernel = kernel_of(source_of(batch, calling), calling.options + version);
  return batch.format.with_type([&]<typename T>(T) { return evaluate_as<T>(batch, kernel, calling.width); });
}

template <typename T>
Results MathTest::evaluate_as(const Batch& batch, cl_kernel kernel, int width) {
  const std::size_t count = batch.inputs.front().size();
  const std::size_t group = kGranule / width;
  cl_mem results = buffer_of(std::vector<T>(batch.functions.size() * count));
  // Each work-item has room for the widest second result.
  const std::vector<cl_double16> spare(count / width);
  const Local spare_local{group * sizeof(cl_double16)};
  set_arguments(kernel, buffer_of(column<T>(batch, &Arguments::x)), buffer_of(column<T>(batch, &Arguments::y)),
                buffer_of(column<T>(batch, &Arguments::z)), buffer_of(column<int>(batch, &Arguments::n)), results,
                buffer_of(spare), buffer_of(spare), spare_local, spare_local);
  launch(kernel, {count / width}, {group});

  const std::vector<T> values = read<T>(results);
  Results rows(batch.functions.size());
  for (std::size_t i = 0; i < values.size(); ++i) rows[i / count].push_back(static_cast<double>(values[i]));
  return rows;
}

}  // namespace weft::test
