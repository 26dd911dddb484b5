// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/app/toyreader.h"

#include "model/trace/tracewriter.h"

using namespace Qt::StringLiterals;

namespace nnscope::test {
namespace {

Advice toyAdvice(Topic topic, const Trace& /*trace*/, Maybe<LayerId> /*layer*/)
{
    return topic == Topic::GetTimeline          ? u"Run the toy with --spans."_s
        : topic == Topic::LeaveReferenceBackend ? u"Run the toy with --turbo."_s
                                                : QString();
}

class ToyReader final : public Reader {
public:
    void feed(decoder::Bytes bytes) override { m_text.append(QByteArrayView(bytes.data(), std::ssize(bytes))); }

    std::shared_ptr<Trace> finish() override
    {
        Trace& trace = m_writer.trace();
        trace.run.runtime = {u"Toy"_s, toyAdvice};
        trace.run.inputs = {u"toy profile"_s};
        trace.backends[u"Turbo"_s] = {.name = u"Turbo"_s, .processor = Backend::Cpu, .preference = 0};
        trace.backends[u"Snail"_s] = {.name = u"Snail"_s, .processor = Backend::Cpu, .isReference = true};
        m_network = m_writer.addNetwork(std::nullopt);
        for (const QString& line : QString::fromUtf8(m_text).split(u'\n'))
            readLine(line.split(u' '));
        m_writer.settle();
        return m_writer.snapshot();
    }

private:
    void readLine(const QStringList& words)
    {
        const Nanos time = words.last().toLongLong() * 1000;
        if (words[0] == u"run") {
            m_writer.addInferenceOfLength(*m_network, time);
        } else if (words[0] == u"runs") {
            m_runs = words.value(1).toLongLong();
            m_writer.setInferenceTotals(*m_network, {m_runs, time});
        } else if (words[0] == u"layer") {
            const LayerId layer = m_writer.addLayer(*m_network, std::nullopt, words.value(1));
            const WorkloadId workload = m_writer.addWorkload(layer, std::nullopt, words.value(2));
            if (layer > 0)
                m_writer.connectLayers(LayerId(layer - 1), layer);
            if (words.size() > 3)
                m_writer.setWorkloadTotals(workload, {m_runs, time});
        }
    }

    QByteArray m_text;
    TraceWriter m_writer;
    Maybe<NetworkId> m_network{};
    std::int64_t m_runs = 0;
};

} // namespace

Format toyFormat()
{
    return {.name = u"toy profile"_s,
            .description = u"a toy profile"_s,
            .howToGet = u"The toy prints one."_s,
            .suffixes = {u"toy"_s},
            .match = [](const QByteArray& start) { return start.startsWith("toy profile") ? Format::Yes : Format::No; },
            .open = [](const QString&) -> std::unique_ptr<Reader> { return std::make_unique<ToyReader>(); }};
}

} // namespace nnscope::test
