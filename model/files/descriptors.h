// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include <QString>

/// Qt ends the program if it cannot have a descriptor for a new thread. So whatever users can have any number of, such
/// as tabs and recordings, is refused while a few descriptors are still left.
namespace nnscope {

bool hasSpareDescriptors();

/// Throws Error, whose message begins with `refusal`.
void requireSpareDescriptors(const QString& refusal);

} // namespace nnscope
