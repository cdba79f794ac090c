// Entry points for samplers.
#include "src/core/sampler.h"

#include "src/api/api.h"
#include "src/api/reply.h"

namespace weft::api {
namespace {

/// False if there is no such property or it cannot have that value.
bool set_property(Sampler::Description& description, cl_sampler_properties name, cl_sampler_properties value) {
  switch (name) {
    case CL_SAMPLER_NORMALIZED_COORDS: description.normalized_coords = value; return value <= CL_TRUE;
    case CL_SAMPLER_ADDRESSING_MODE:
      description.addressing = value;
      return value >= CL_ADDRESS_NONE && value <= CL_ADDRESS_MIRRORED_REPEAT;
    case CL_SAMPLER_FILTER_MODE:
      description.filter = value;
      return value == CL_FILTER_NEAREST || value == CL_FILTER_LINEAR;
    default: return false;
  }
}

Sampler::Description describe_sampler(const cl_sampler_properties* properties) {
  Sampler::Description description;
  description.properties = read_properties(
      properties, CL_INVALID_VALUE, [&](auto name, auto value) { return set_property(description, name, value); });
  return description;
}

}  // namespace

extern "C" {

cl_sampler clCreateSamplerWithProperties(cl_context handle, const cl_sampler_properties* properties, cl_int* error) {
  return create(handle, error, [&] {
    Context& context = get<Context>(handle, "context");
    return make_ref<Sampler>(context, describe_sampler(properties));
  });
}

cl_sampler clCreateSampler(cl_context handle, cl_bool normalized, cl_addressing_mode addressing, cl_filter_mode filter,
                           cl_int* error) {
  return create(handle, error, [&] {
    Context& context = get<Context>(handle, "context");
    const cl_sampler_properties properties[] = {CL_SAMPLER_NORMALIZED_COORDS,
                                                normalized,
                                                CL_SAMPLER_ADDRESSING_MODE,
                                                addressing,
                                                CL_SAMPLER_FILTER_MODE,
                                                filter,
                                                0};
    Sampler::Description description = describe_sampler(properties);
    description.properties.clear();
    return make_ref<Sampler>(context, description);
  });
}

cl_int clRetainSampler(cl_sampler sampler) { return retain<Sampler>(sampler); }
cl_int clReleaseSampler(cl_sampler sampler) { return release<Sampler>(sampler); }

cl_int clGetSamplerInfo(cl_sampler handle, cl_sampler_info name, size_t capacity, void* value, size_t* size) {
  return call(handle, [&] {
    const Reply reply(capacity, value, size);
    const Sampler& sampler = get<Sampler>(handle, "sampler");
    switch (name) {
      case CL_SAMPLER_REFERENCE_COUNT: return reply(sampler.user_count());
      case CL_SAMPLER_CONTEXT: return reply(sampler.context());
      case CL_SAMPLER_NORMALIZED_COORDS: return reply(sampler.description().normalized_coords);
      case CL_SAMPLER_ADDRESSING_MODE: return reply(sampler.description().addressing);
      case CL_SAMPLER_FILTER_MODE: return reply(sampler.description().filter);
      case CL_SAMPLER_PROPERTIES: return reply(sampler.description().properties);
      default: Reply::unknown(name);
    }
  });
}

}  // extern "C"
}  // namespace weft::api
