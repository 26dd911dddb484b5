// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "bytereader.h"

/// The bodies of every packet but timeline messages. Each call throws Damage.
namespace nnscope::decoder {

StreamMetadata readMetadata(const ByteReader& body);
CounterDirectory readCounterDirectory(const ByteReader& body);
CounterSelection readCounterSelection(const ByteReader& body, bool perJob);
MessageDirectory readMessageDirectory(const ByteReader& body);

/// The result points into `values`.
CounterCapture readCounterCapture(const ByteReader& body, CounterCapture::Moment moment,
                                  std::vector<CounterValue>& values);

} // namespace nnscope::decoder
