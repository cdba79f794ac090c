// The compiler's values that go into the cache's keys and entries.
#pragma once

#include "lib/cache/archive.h"
#include "lib/compiler/compiler.h"

WEFT_STORED_FIELDS(weft::ArgumentInfo, kind, address_space, access, offset, size, name, type_name, base_type, is_const,
                   is_restrict, is_volatile);
WEFT_STORED_FIELDS(weft::KernelInfo, name, arguments, argument_bytes, has_argument_names, attributes,
                   required_group_size, required_sub_group_size, required_sub_groups, needs_uniform_groups, local_bytes,
                   private_bytes, observes_groups, uses_sub_groups, uses_printf, uses_device_enqueue,
                   flushes_denormals);
WEFT_STORED_FIELDS(weft::ScratchNeeds, local_bytes, private_bytes, bytes_per_item);
WEFT_STORED_FIELDS(weft::compiler::Module, kind, bitcode, kernels, variable_bytes);
WEFT_STORED_FIELDS(weft::compiler::Header, name, text);
WEFT_STORED_FIELDS(weft::compiler::SpecializationConstant, id, bytes);
WEFT_STORED_FIELDS(weft::compiler::Source, text, is_spirv, options, headers, constants, capabilities, output);
WEFT_STORED_FIELDS(weft::compiler::Code, object, scratch, arguments_worth_knowing, possible_steps);
WEFT_STORED_FIELDS(weft::compiler::Target, triple, cpu, features);
WEFT_STORED_FIELDS(weft::compiler::KnownBytes, offset, size, value);
WEFT_STORED_FIELDS(weft::compiler::Variant, optimize, width, sub_group_size, group_size, global_size,
                   single_item_groups, zero_offset, small_ids, small_buffers, disjoint_buffers, known_arguments,
                   tile_steps);
