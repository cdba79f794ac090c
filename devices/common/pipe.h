// A pipe's storage: this header, and then its packets in a ring. It holds no pointer, so it can be copied elsewhere.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "weft/driver.h"

namespace weft::cpu {

/// Its functions are those that kernel-lib/runtime/pipe.cl declares. Any thread may call them.
class alignas(128) Pipe {
 public:
  static constexpr std::uint64_t kNoReservation = ~std::uint64_t{0};

  /// An empty pipe.
  static std::unique_ptr<driver::Allocation> allocate(const driver::AllocationRequest& request);

  static int transfer(Pipe* pipe, std::uint32_t writes, void* packet, std::uint32_t size);
  static int transfer_at(Pipe* pipe, std::uint32_t writes, std::uint64_t reservation, std::uint32_t index, void* packet,
                         std::uint32_t size);
  static std::uint64_t reserve(Pipe* pipe, std::uint32_t writes, std::uint32_t packets);
  static void commit(Pipe* pipe, std::uint32_t writes, std::uint64_t reservation);
  static std::uint32_t packets(Pipe* pipe);
  static std::uint32_t capacity(Pipe* pipe) { return pipe->capacity_; }

 private:
  /// Positions count all the packets that ever passed, so they never wrap.
  struct End {
    std::uint64_t reserved = 0;
    std::uint64_t committed = 0;  ///< What the other end may use.
    std::uint64_t open_reservations = 0;
  };

  class Lock;

  Pipe(std::uint32_t packet_size, std::uint32_t capacity) : packet_size_(packet_size), capacity_(capacity) {}

  std::uint64_t open(bool writes, std::uint32_t packets);
  void close(bool writes);
  void copy(bool writes, std::uint64_t position, void* packet, std::uint32_t size);

  const std::uint32_t packet_size_;
  const std::uint32_t capacity_;
  std::atomic_flag locked_;
  End reading_;
  End writing_;
};

}  // namespace weft::cpu
