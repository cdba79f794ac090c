// Extensions that Weft does not offer, but that loaders export and dispatch whatever the platform reports.
#include "src/api/api.h"

namespace weft::api {
namespace {

cl_int refuse(const void* subject, cl_int code, const char* entry_point = __builtin_FUNCTION()) {
  return call(subject, [&] { fail(code, "Weft does not have this extension"); }, entry_point);
}

std::nullptr_t refuse_to_create(cl_context context, cl_int* error, const char* entry_point = __builtin_FUNCTION()) {
  const cl_int code = refuse(context, CL_INVALID_CONTEXT, entry_point);
  if (error) *error = code;
  return nullptr;
}

}  // namespace

extern "C" {

cl_mem clCreateFromGLBuffer(cl_context context, cl_mem_flags, cl_GLuint, cl_int* error) {
  return refuse_to_create(context, error);
}

cl_mem clCreateFromGLRenderbuffer(cl_context context, cl_mem_flags, cl_GLuint, cl_int* error) {
  return refuse_to_create(context, error);
}

cl_mem clCreateFromGLTexture(cl_context context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint, cl_int* error) {
  return refuse_to_create(context, error);
}

cl_mem clCreateFromGLTexture2D(cl_context context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint, cl_int* error) {
  return refuse_to_create(context, error);
}

cl_mem clCreateFromGLTexture3D(cl_context context, cl_mem_flags, cl_GLenum, cl_GLint, cl_GLuint, cl_int* error) {
  return refuse_to_create(context, error);
}

cl_event clCreateEventFromGLsyncKHR(cl_context context, cl_GLsync, cl_int* error) {
  return refuse_to_create(context, error);
}

cl_mem clCreateFromEGLImageKHR(cl_context context, CLeglDisplayKHR, CLeglImageKHR, cl_mem_flags,
                               const cl_egl_image_properties_khr*, cl_int* error) {
  return refuse_to_create(context, error);
}

cl_event clCreateEventFromEGLSyncKHR(cl_context context, CLeglSyncKHR, CLeglDisplayKHR, cl_int* error) {
  return refuse_to_create(context, error);
}

cl_int clGetGLObjectInfo(cl_mem memory, cl_gl_object_type*, cl_GLuint*) { return refuse(memory, CL_INVALID_GL_OBJECT); }

cl_int clGetGLTextureInfo(cl_mem memory, cl_gl_texture_info, size_t, void*, size_t*) {
  return refuse(memory, CL_INVALID_GL_OBJECT);
}

cl_int clGetGLContextInfoKHR(const cl_context_properties*, cl_gl_context_info, size_t, void*, size_t*) {
  return refuse(nullptr, CL_INVALID_OPERATION);
}

cl_int clEnqueueAcquireGLObjects(cl_command_queue queue, cl_uint, const cl_mem*, cl_uint, const cl_event*, cl_event*) {
  return refuse(queue, CL_INVALID_CONTEXT);
}

cl_int clEnqueueReleaseGLObjects(cl_command_queue queue, cl_uint, const cl_mem*, cl_uint, const cl_event*, cl_event*) {
  return refuse(queue, CL_INVALID_CONTEXT);
}

cl_int clEnqueueAcquireEGLObjectsKHR(cl_command_queue queue, cl_uint, const cl_mem*, cl_uint, const cl_event*,
                                     cl_event*) {
  return refuse(queue, CL_INVALID_CONTEXT);
}

cl_int clEnqueueReleaseEGLObjectsKHR(cl_command_queue queue, cl_uint, const cl_mem*, cl_uint, const cl_event*,
                                     cl_event*) {
  return refuse(queue, CL_INVALID_CONTEXT);
}

cl_int clCreateSubDevicesEXT(cl_device_id device, const cl_device_partition_property_ext*, cl_uint, cl_device_id*,
                             cl_uint*) {
  return refuse(device, CL_INVALID_OPERATION);
}

cl_int clRetainDeviceEXT(cl_device_id device) { return refuse(device, CL_INVALID_OPERATION); }
cl_int clReleaseDeviceEXT(cl_device_id device) { return refuse(device, CL_INVALID_OPERATION); }

}  // extern "C"
}  // namespace weft::api
