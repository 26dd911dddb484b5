// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/trace/problem.h"

#include <QRegularExpression>

namespace nnscope {
Problem::Problem(const ProblemKind& problemKind, std::int64_t occurrences, const QStringList& details,
                 std::optional<std::uint64_t> firstOffset)
    : kind(problemKind)
    , count(occurrences)
    , message(QString::fromUtf8(kind.text))
    , offset(firstOffset)
{
    // All at once, since a detail may itself hold a `%2`.
    if (details.size() == 1)
        message = message.arg(details[0]);
    else if (details.size() == 2)
        message = message.arg(details[0], details[1]);
}

QString keyOf(const ProblemKind& kind)
{
    return QString::fromLatin1(kind.key.data(), std::ssize(kind.key));
}

void addProblem(std::vector<Problem>& problems, Problem problem)
{
    if (problem.count > 0)
        problems.push_back(std::move(problem));
}

void noteProblem(std::vector<Problem>& problems, Problem problem)
{
    const auto known = std::ranges::find(problems, problem.kind, &Problem::kind);
    if (known == problems.end())
        return problems.push_back(std::move(problem));
    known->count += problem.count;
    known->message = problem.message;
}

const Problem* findProblem(const std::vector<Problem>& problems, Severity severity)
{
    const auto found = std::ranges::find(problems, severity, &Problem::severity);
    return found == problems.end() ? nullptr : &*found;
}

} // namespace nnscope
