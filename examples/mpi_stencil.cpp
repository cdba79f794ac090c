// Heat spreads over a plate. Each MPI rank has a band of rows on a device of its own, and exchanges its edge rows with
// its neighbours after each step. Rank 0 prints a hash of the plate, which does not depend on the number of ranks.
#include <mpi.h>

#include <functional>
#include <numeric>
#include <string_view>
#include <utility>

#include "example.h"

namespace {

constexpr int kSide = 512;
constexpr int kSteps = 200;
constexpr std::size_t kRowBytes = kSide * sizeof(float);

constexpr const char* kSource = R"(
// Row 0 and the last row of a band are its halo: copies of the neighbours' edges, or the cold rim of the plate.
kernel void diffuse(global const float* now, global float* next, int side) {
  int i = get_global_id(1) * side + get_global_id(0);
  next[i] = 0.25f * ((now[i - 1] + now[i + 1]) + (now[i - side] + now[i + side]));
})";

/// Sends one row of the band to a rank, and receives another from the rank on the other side.
void shift_row(const cl::Buffer& band, int sent_row, int to, int received_row, int from) {
  float sent[kSide], received[kSide] = {};
  cl::enqueueReadBuffer(band, CL_TRUE, sent_row * kRowBytes, kRowBytes, sent);
  MPI_Sendrecv(sent, kSide, MPI_FLOAT, to, 0, received, kSide, MPI_FLOAT, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  cl::enqueueWriteBuffer(band, CL_TRUE, received_row * kRowBytes, kRowBytes, received);
}

bool spread_heat() {
  int rank = 0, ranks = 1;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (kSide % ranks != 0) {
    std::fprintf(stderr, "the number of ranks must divide %d\n", kSide);
    return false;
  }
  const int rows = kSide / ranks;
  const int above = rank > 0 ? rank - 1 : MPI_PROC_NULL, below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
  example::print_device(example::first_device());

  std::vector<float> band((rows + 2) * kSide);
  for (int i = 0; i < rows * kSide; ++i) {
    const int x = i % kSide - kSide / 2, y = rank * rows + i / kSide - kSide / 2 + 50;
    band[kSide + i] = x * x + y * y < 80 * 80 ? 100 : 0;
  }
  cl::Buffer now = example::buffer_of(band), next = example::buffer_of(band);
  cl::KernelFunctor<cl::Buffer, cl::Buffer, int> diffuse(cl::Program(kSource, true), "diffuse");
  for (int step = 0; step < kSteps; ++step) {
    shift_row(now, 1, above, rows + 1, below);
    shift_row(now, rows, below, 0, above);
    diffuse({cl::NDRange(1, 1), cl::NDRange(kSide - 2, rows), cl::NullRange}, now, next, kSide);
    std::swap(now, next);
  }
  cl::copy(now, band.begin(), band.end());

  std::vector<float> plate(kSide * kSide);
  MPI_Gather(&band[kSide], rows * kSide, MPI_FLOAT, plate.data(), rows * kSide, MPI_FLOAT, 0, MPI_COMM_WORLD);
  if (rank == 0) {
    const std::string_view bytes(reinterpret_cast<const char*>(plate.data()), kSide * kRowBytes);
    std::printf("Plate: heat %.0f, %.4f in the middle, hash %016zx\n", std::reduce(plate.begin(), plate.end(), 0.0),
                plate[kSide / 2 * kSide + kSide / 2], std::hash<std::string_view>()(bytes));
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  if (const int status = example::run(spread_heat)) MPI_Abort(MPI_COMM_WORLD, status);
  MPI_Finalize();
}
