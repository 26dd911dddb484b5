// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/partial.h"

#include "model/trace/problem.h"

using namespace Qt::StringLiterals;

namespace nnscope {

QString whyPartial(const Trace& trace)
{
    const Problem* stop = findProblem(trace.problems, Severity::Stop);
    if (!stop)
        return {};
    return stop->kind == problem::Cancelled ? u"loading was cancelled"_s : u"reading stopped before its end"_s;
}

QString partialNote(const QString& reason, const QString& run)
{
    return reason.isEmpty() ? QString() : u"Partial %1: %2."_s.arg(run, reason);
}

QString partialRunsNote(const QString& whyBefore, const QString& whyAfter)
{
    const QStringList notes{partialNote(whyBefore, u"run before"_s), partialNote(whyAfter, u"run after"_s)};
    return notes.join(u' ').trimmed();
}

} // namespace nnscope
