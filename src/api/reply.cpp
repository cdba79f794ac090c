// Copies answers out.
#include "src/api/reply.h"

#include <cstring>

#include "lib/support/error.h"

namespace weft::api {

void* Reply::reserve(std::size_t size) const {
  require(!value_ || size <= capacity_, CL_INVALID_VALUE, "param_value_size is {}, but the answer has {} bytes",
          capacity_, size);
  if (size_) *size_ = size;
  return value_;
}

void Reply::bytes(const void* data, std::size_t size) const {
  if (void* out = reserve(size); out && size != 0) std::memcpy(out, data, size);
}

void Reply::text(std::string_view answer) const {
  if (auto* out = static_cast<char*>(reserve(answer.size() + 1))) out[answer.copy(out, answer.size())] = '\0';
}

void Reply::unknown(cl_uint name) { fail(CL_INVALID_VALUE, "param_name {:#x} is not a query of this object", name); }

}  // namespace weft::api
