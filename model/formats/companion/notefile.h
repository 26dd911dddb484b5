// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

namespace nnscope {

class OutputFile;

/// Appends a new, edited or emptied note to the companion file, which it makes if need be. One of another run is first
/// given another name. Throws Error, and then leaves the file as it was.
void storeNote(const TraceOrigin& origin, const Note& note);

/// Copies the notes that were appended to a companion file after its first `size` bytes. Throws Error.
void copyLaterNotes(const QString& companion, qint64 size, OutputFile& to);

} // namespace nnscope
