// Clang and GCC give this template different symbols, so a library that GCC built cannot supply it to `fmt::format_to`.
#include <fmt/format.h>

#if FMT_VERSION / 10000 == 9
template void fmt::detail::vformat_to<char>(buffer<char>&, string_view, format_args, locale_ref);
#endif
