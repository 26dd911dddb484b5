// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/litert/profile.h"

#include <string_view>

namespace nnscope::litert {

/// The format has no magic number, so this goes by the nesting of its first fields.
bool beginsProtoProfile(std::string_view beginning);

/// Likewise for what `--export_model_runtime_info` writes.
bool beginsRuntimeInfo(std::string_view beginning);

/// Adds its tables. Throws Error if it is damaged.
void readProtoProfile(std::string_view bytes, Benchmark& benchmark);

} // namespace nnscope::litert
