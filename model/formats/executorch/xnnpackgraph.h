// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/formats/executorch/methodvalues.h"

namespace nnscope::executorch {

/// It quantises anew for each inference, which newer builds of XNNPACK do inside the product that follows.
inline const QString DynamicConvert = QStringLiteral("DynamicConvert");

struct PartitionCall {
    QByteArrayView blob;
    QString key; ///< The same for calls of the same blob.
    std::vector<int> arguments;
    Lowering lowering;
};

/// Adds the partition's nodes to the graph. False if it has none, or is of a version that is not known. Throws Error
/// with the rest of a sentence about the file.
bool readXnnpackGraph(const PartitionCall& call, MethodValues& values, GraphDraft& draft);

/// What a .tflite calls an operator that XNNPACK runs as such a node.
QString tfliteKindOfNode(const QString& kind);

} // namespace nnscope::executorch
