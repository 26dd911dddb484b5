// SPDX-License-Identifier: GPL-3.0-or-later
#pragma once

#include "model/trace/trace.h"

#include <QString>

/// The words that mark a comparison or an export of less than a whole run.
namespace nnscope {

/// Such as `loading was cancelled`; empty if it was read to its end. Document::whyPartial() knows more reasons.
QString whyPartial(const Trace& trace);

/// A sentence, or nothing if there is no reason.
QString partialNote(const QString& reason, const QString& run = QStringLiteral("run"));

/// A partialNote() for each side of a comparison that has a reason.
QString partialRunsNote(const QString& whyBefore, const QString& whyAfter);

} // namespace nnscope
