// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <map>

namespace nnscope::executorch {

/// The backend of the kernels that no delegate took is called as the runtime is.
inline const QString Name = QStringLiteral("ExecuTorch");
/// An ETDump does not name its delegates.
inline const QString UnknownDelegate = QStringLiteral("unknown");
inline const QString CallKind = QStringLiteral("Delegate call");
inline const QString ProgramFormat = QStringLiteral("pte");
constexpr QByteArrayView KernelPrefix = "native_call_";

Runtime runtime();

QString howToGetProfile();

/// One number for a method's chain and an instruction in it. In the first chain it is the instruction's own. Throws
/// Error with the rest of a sentence about the file.
Index instructionNumber(std::int64_t chain, std::int64_t instruction);

/// Such as `XNNPACK` for `XnnpackBackend`.
QString nameOfDelegate(const QString& id);
QString nameOfPartition(const QString& delegate, std::int64_t number);

inline bool isCall(const Layer& layer)
{
    return layer.instruction && layer.details.kind == CallKind;
}

/// Gives the network's calls and their steps the backends that are named here by instruction, and leaves the others
/// theirs. Then it states the partitions, the backends' traits and the delegation.
void stateDelegates(Trace& trace, NetworkId network, const std::map<Index, QString>& delegates);

} // namespace nnscope::executorch
