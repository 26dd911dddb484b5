// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/profilefile.h"

#include "decoder/framing.h"
#include "model/base/error.h"
#include "model/formats/onnxruntime/eventscanner.h"
#include "model/formats/onnxruntime/problems.h"
#include "model/formats/onnxruntime/runtime.h"
#include "model/formats/onnxruntime/timelinewriter.h"
#include "model/formats/problems.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace nnscope::onnxruntime {

namespace {

class ProfileReader final : public Reader {
public:
    void feed(decoder::Bytes bytes) override
    {
        keepingWhatWasRead([&] { m_scanner.feed(decoder::charactersOf(bytes)); });
    }

    bool hasStopped() const override { return m_stop.has_value(); }

    std::shared_ptr<Trace> finish() override
    {
        keepingWhatWasRead([&] { m_flaws = m_scanner.finish(); });
        if (m_log.events.empty())
            throw Error(u"The profile of ONNX Runtime is damaged or cut short: it has no whole event."_s);
        return build();
    }

    std::shared_ptr<Trace> snapshot() override { return m_log.events.empty() ? nullptr : build(); }

private:
    void keepingWhatWasRead(const std::function<void()>& step)
    {
        if (hasStopped())
            return;
        try {
            step();
        } catch (const LimitError& error) {
            m_stop = Problem(problem::Limit, 1, {error.message()});
        } catch (const std::bad_alloc&) {
            m_stop = Problem(problem::OutOfMemory, 1, {u"profile"_s});
        }
        if (m_log.hasSecondSession)
            m_stop = Problem(problem::SecondRun);
    }

    std::shared_ptr<Trace> build()
    {
        Trace& trace = m_writer.trace();
        trace.run.runtime = runtime();
        trace.run.version = trace.run.runtime.name;
        trace.run.inputs = {u"profile"_s};
        if (m_stop)
            trace.problems.push_back(*m_stop);
        addProblem(trace.problems, {problem::EventsCutShort, !m_stop && m_flaws.isCutShort ? 1 : 0});
        addProblem(trace.problems, {problem::DamagedEvents, m_flaws.damaged, {}, m_flaws.firstDamage});
        if (const std::optional<Problem> cap = m_log.problemOfCap(m_flaws.damaged))
            trace.problems.push_back(*cap);
        writeTimeline(m_log, m_writer);
        addProblem(trace.problems, {problem::UnfinishedSpans, std::ssize(trace.unfinished)});
        if (trace.inferences.empty())
            trace.problems.emplace_back(problem::NoInferences);
        return m_writer.snapshot();
    }

    TraceWriter m_writer;
    EventLog m_log{m_writer};
    EventScanner m_scanner{[this](const EventText& event) { m_log.add(event); }};
    EventScanner::Flaws m_flaws;

    std::optional<Problem> m_stop;
};

// Other programs write Chrome's trace format too, so the names must be the runtime's as well.
Format::Match matchProfile(const QByteArray& beginning)
{
    static const QRegularExpression category(uR"re("cat"\s*:\s*"(Session|Node)")re"_s);
    static const QRegularExpression name(
        uR"re("name"\s*:\s*"(model_loading|model_run"|session_initialization")|_(kernel_time|fence_before)"|^\s*\[\s*\{"cat" : "Session","pid" :)re"_s);
    const QString text = QString::fromUtf8(beginning);
    return text.contains(category) && text.contains(name) ? Format::Yes : Format::No;
}

QString explainByName(const QString& name, bool isEmpty)
{
    static const QRegularExpression dated(
        uR"((onnxruntime_profile_[^/]*|_\d{4}(-\d\d){2}_\d\d(-\d\d){2}(_\d+)?)\.json$)"_s);
    if (isEmpty && name.contains(dated))
        return u"is empty. ONNX Runtime writes its profile only at end_profiling() or when the session is destroyed, so the application is still running, or was killed."_s;
    if (name.endsWith(u".ort"))
        return u"is a model in ONNX Runtime's own format, which nnscope does not read. Use the .onnx file that it was made from."_s;
    return {};
}

} // namespace

Format profileFormat()
{
    return {.name = u"profile"_s,
            .description = u"a profile of ONNX Runtime"_s,
            .howToGet = howToGetProfile(),
            .suffixes = {u"json"_s},
            .adds = u"the layers' times and shapes"_s,
            .isText = true,
            .match = matchProfile,
            .explainByName = explainByName,
            .failure = uR"(\[ONNXRuntimeError\] : (.+))"_s,
            .causeOfFailure = uR"(\[E:onnxruntime:[^\]]*\] (.+))"_s,
            .open = [](const QString&) -> std::unique_ptr<Reader> { return std::make_unique<ProfileReader>(); }};
}

} // namespace nnscope::onnxruntime
