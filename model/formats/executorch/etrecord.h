// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/wholefile.h"

#include <map>

namespace nnscope::executorch {

/// What an ETRecord says of the one method whose graph it has. A handle is the exporter's number for a node, which the
/// nodes that were made from it keep.
struct Record {
    struct Origin {
        QStringList kinds; ///< Of the nodes with this handle.
        QString module; ///< Empty for the outermost one.
    };

    QString title; ///< For messages.
    std::map<Index, Origin> origins; ///< By handle.
    std::map<Index, std::vector<Index>> handles; ///< By instruction, in rising order.
    std::optional<std::map<Index, QString>> delegates; ///< By instruction, as backends are named.
};

/// Its members that are JSON. The others are pickles, which are code.
struct RecordMembers {
    QByteArray graph;
    QByteArray handles;
    QByteArray delegates;
};

/// These throw Error with the rest of a sentence about the file.
Record parseRecord(const RecordMembers& members);
/// Nothing if it is stopped.
std::optional<Record> readRecord(const WholeFile& file);

} // namespace nnscope::executorch
