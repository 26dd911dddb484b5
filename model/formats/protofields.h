// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <protozero/pbf_reader.hpp>

#include <cstdint>

/// Keys to compare with pbf_reader::tag_and_type(), so that a field of the wrong type is passed over.
namespace nnscope {

constexpr std::uint32_t numberField(std::uint32_t id)
{
    return protozero::tag_and_type(id, protozero::pbf_wire_type::varint);
}

/// A text, a packed list or a nested message.
constexpr std::uint32_t bytesField(std::uint32_t id)
{
    return protozero::tag_and_type(id, protozero::pbf_wire_type::length_delimited);
}

} // namespace nnscope
