// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/reader.h"

#include <QFile>

namespace nnscope {

/// An input whose format cannot be read from front to back. It is mapped, so what a parser does not touch never enters
/// memory.
struct WholeFile {
    QString name; ///< Without its folder. Empty for one that came through a pipe or an archive.
    QFile& file;
    QByteArrayView bytes;
    std::function<void(std::int64_t)> passed; ///< Tell it how many more bytes the parser is done with.
    ReadingTerms terms;
};

/// It throws Error with the rest of a sentence that begins with the file's name, and may give null if it is stopped.
using WholeFileParser = std::function<std::shared_ptr<Trace>(const WholeFile&)>;

/// Input without a path goes through a temporary file, and messages call it as given, such as `The model`.
std::unique_ptr<Reader> openWholeFile(const QString& path, const QString& nameless, WholeFileParser parse);

} // namespace nnscope
