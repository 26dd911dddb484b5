// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/document/items/lives.h"

#include "model/report/figuretext.h"
#include "model/text/format.h"

using namespace Qt::StringLiterals;

namespace nnscope {
namespace {

Life lifeBetween(const Trace& trace, std::optional<LifeEvent> start, std::optional<LifeEvent> end,
                 bool isPlaced = false)
{
    const auto instant = [&](Nanos time) {
        return formatStart(trace, time) + (isPlaced ? u" (estimated)"_s : QString());
    };
    if (!start && !end)
        return {};
    Life life{.start = start ? instant(start->time) : u"No start"_s,
              .end = end ? instant(end->time) : u"No end"_s,
              .thread = trace.threads[(start ? start : end)->thread].displayName};
    if (start && end && end->time >= start->time)
        life.duration = formatDuration(end->time - start->time);
    if (start && end && end->thread != start->thread)
        life.thread += u", then "_s + trace.threads[end->thread].displayName;
    return life;
}

} // namespace

Life lifeOfNetwork(const Trace& trace, NetworkId network)
{
    const Network& which = trace.networks[network];
    Life life = lifeBetween(trace, which.startOfLife, which.endOfLife);
    life.guid = guidText(which.guid);
    return life;
}

Life lifeOfInference(const Trace& trace, InferenceId inference)
{
    const Inference& which = trace.inferences[inference];
    Life life;
    if (which.started) {
        life = lifeBetween(trace, LifeEvent{which.own.begin, which.thread},
                           which.finished ? std::optional(LifeEvent{which.own.end, which.thread}) : std::nullopt,
                           which.network && trace.networks[*which.network].instantsEstimated());
    } else if (which.finished) {
        life.duration = formatDuration(which.own.length());
    } else {
        life.start = u"No start"_s;
    }
    if (const std::optional<std::uint64_t> guid = trace.inferenceGuids.of(inference); guid != 0U)
        life.guid = guidText(guid);
    return life;
}

Life lifeOfExecution(const Trace& trace, ExecutionId execution)
{
    const Execution& which = trace.executions[execution];
    const auto thread = static_cast<Index>(which.thread);
    Life life = lifeBetween(trace, LifeEvent{which.start, thread}, LifeEvent{which.span().end, thread},
                            trace.isPlacedInOrder(which));
    life.guid = guidText(trace.executionGuids.of(execution));
    return life;
}

Life lifeOfUnfinished(const Trace& trace, const UnfinishedSpan& span)
{
    Life life = lifeBetween(trace, LifeEvent{span.known.begin, span.thread}, std::nullopt);
    life.guid = guidText(span.guid);
    return life;
}

QString guidText(std::optional<std::uint64_t> guid)
{
    return guid ? QString::number(*guid) : QString();
}

} // namespace nnscope
