// Reservations may be committed in any order, and none may wait for another, since the two may belong to lanes of one
// vector. So an end shows its packets to the other whenever it has no reservation open.
#include "devices/common/pipe.h"

#include <sched.h>

#include <algorithm>
#include <cstring>
#include <new>

#include "devices/common/memory.h"

namespace weft::cpu {

/// Held for a few instructions and one packet's copy.
class Pipe::Lock {
 public:
  explicit Lock(Pipe& pipe) : flag_(pipe.locked_) {
    while (flag_.test_and_set(std::memory_order_acquire)) sched_yield();
  }
  ~Lock() { flag_.clear(std::memory_order_release); }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;

 private:
  std::atomic_flag& flag_;
};

std::unique_ptr<driver::Allocation> Pipe::allocate(const driver::AllocationRequest& request) {
  std::unique_ptr<driver::Allocation> storage = allocate_bytes(sizeof(Pipe) + request.size, alignof(Pipe));
  new (storage->data()) Pipe(request.packet_size, static_cast<std::uint32_t>(request.size / request.packet_size));
  return storage;
}

std::uint64_t Pipe::open(bool writes, std::uint32_t packets) {
  End& end = writes ? writing_ : reading_;
  const std::uint64_t limit = writes ? reading_.committed + capacity_ : writing_.committed;
  if (packets == 0 || packets > limit - end.reserved) return kNoReservation;
  ++end.open_reservations;
  end.reserved += packets;
  return end.reserved - packets;
}

void Pipe::close(bool writes) {
  End& end = writes ? writing_ : reading_;
  if (end.open_reservations != 0 && --end.open_reservations == 0) end.committed = end.reserved;
}

void Pipe::copy(bool writes, std::uint64_t position, void* packet, std::uint32_t size) {
  std::byte* slot = reinterpret_cast<std::byte*>(this + 1) + (position % capacity_ * packet_size_);
  std::memcpy(writes ? slot : packet, writes ? packet : slot, std::min(size, packet_size_));
}

int Pipe::transfer(Pipe* pipe, std::uint32_t writes, void* packet, std::uint32_t size) {
  const Lock lock(*pipe);
  const std::uint64_t position = pipe->open(writes != 0, 1);
  if (position == kNoReservation) return -1;
  pipe->copy(writes != 0, position, packet, size);
  pipe->close(writes != 0);
  return 0;
}

int Pipe::transfer_at(Pipe* pipe, std::uint32_t writes, std::uint64_t reservation, std::uint32_t index, void* packet,
                      std::uint32_t size) {
  if (reservation == kNoReservation) return -1;
  pipe->copy(writes != 0, reservation + index, packet, size);
  return 0;
}

std::uint64_t Pipe::reserve(Pipe* pipe, std::uint32_t writes, std::uint32_t packets) {
  const Lock lock(*pipe);
  return pipe->open(writes != 0, packets);
}

void Pipe::commit(Pipe* pipe, std::uint32_t writes, std::uint64_t reservation) {
  const Lock lock(*pipe);
  if (reservation != kNoReservation) pipe->close(writes != 0);
}

std::uint32_t Pipe::packets(Pipe* pipe) {
  const Lock lock(*pipe);
  return static_cast<std::uint32_t>(pipe->writing_.committed - pipe->reading_.reserved);
}

}  // namespace weft::cpu
