// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/formats.h"

#include "decoder/framing.h"
#include "model/base/error.h"
#include "model/formats/litert/logtext.h"
#include "model/formats/litert/profilewriter.h"
#include "model/formats/litert/protoprofile.h"
#include "model/formats/litert/runtime.h"

using namespace Qt::StringLiterals;

namespace nnscope::litert {
namespace {

using decoder::charactersOf;

class TextProfileReader final : public Reader {
public:
    void feed(decoder::Bytes bytes) override
    {
        // The text may be another reader's, so a refusal waits for the end.
        try {
            if (!m_refusal)
                readText(charactersOf(bytes));
        } catch (const Error& error) {
            m_refusal = error.message();
        }
        m_fed += bytes.size();
    }

    bool hasStopped() const override { return m_refusal.has_value(); }

    std::shared_ptr<Trace> finish() override
    {
        if (m_refusal)
            throw Error(*m_refusal);
        m_log.read(m_line, false);
        const std::vector<Benchmark> benchmarks = m_log.finish();
        return benchmarks.empty() ? nullptr : traceOfBenchmarks(benchmarks);
    }

private:
    // A delegate's reports can fill hundreds of megabytes before the tables. Past the settings at the top, all that
    // matters stands near a `=` or a `%`.
    void readText(std::string_view text)
    {
        constexpr std::size_t Settings = 64 << 10;
        constexpr std::size_t Near = 1024;
        const auto lacks = [&](char sign) { return text.find(sign) == std::string_view::npos; };
        if (m_fed >= Settings && text.size() > 2 * Near && lacks('=') && lacks('%')) {
            readLines(text.substr(0, Near));
            text.remove_prefix(m_log.isIdle() ? text.size() - Near : Near);
        }
        readLines(text);
    }

    void readLines(std::string_view text)
    {
        constexpr std::size_t LongestLine = 16 << 10;
        const bool endsInReturns = text.find('\n') == std::string_view::npos && text.find('\r') + 1 < text.size();
        const char ending = endsInReturns ? '\r' : '\n';
        while (!text.empty()) {
            const std::size_t end = text.find(ending);
            m_line.append(text.substr(0, std::min(end, LongestLine - m_line.size())));
            if (end == std::string_view::npos)
                break;
            m_log.read(m_line);
            m_line.clear();
            text.remove_prefix(end + 1);
        }
    }

    LogText m_log;

    std::string m_line;
    std::size_t m_fed = 0;
    std::optional<QString> m_refusal;
};

class ProtoProfileReader final : public Reader {
public:
    void feed(decoder::Bytes bytes) override
    {
        constexpr std::size_t Largest = 256 << 20;
        if (m_bytes.append(charactersOf(bytes)).size() > Largest)
            throw Error(u"The LiteRT profile is larger than 256 MiB, which no real one is."_s);
    }

    std::shared_ptr<Trace> finish() override
    {
        Benchmark benchmark;
        readProtoProfile(m_bytes, benchmark);
        if (benchmark.tables.empty())
            throw Error(u"The LiteRT profile is cut short before the inferences that follow its warm-up."_s);
        return traceOfBenchmarks({benchmark});
    }

    std::shared_ptr<Trace> snapshot() override { return nullptr; }

private:
    std::string m_bytes;
};

Format::Match matchProto(const QByteArray& beginning)
{
    const std::string_view bytes(beginning.constData(), static_cast<std::size_t>(beginning.size()));
    if (beginsRuntimeInfo(bytes))
        throw Error(u"is LiteRT's runtime information about a model, which has no times. "_s + howToProfile());
    return beginsProtoProfile(bytes) ? Format::Yes : Format::No;
}

} // namespace

Format textFormat()
{
    return {
        .name = u"profile"_s,
        .description = u"a LiteRT profile"_s,
        .howToGet = howToProfile(),
        .suffixes = {u"csv"_s},
        .isText = true,
        // It may stand anywhere in a log.
        .match = [](const QByteArray&) { return Format::Maybe; },
        .failure =
            uR"((Benchmarking failed.*|Node number \d+ .*failed to (?:prepare|invoke).*|)"
            uR"(Failed to (?:construct interpreter|initialize the interpreter|allocate tensors|(?:load|mmap) model).*))"_s,
        .causeOfFailure = uR"((?|\bERROR: (?!Following operations|Operator .* is not supported by)(.+)|)"
                          uR"(((?:Didn't find op|Encountered unresolved|Could not open|Failed to apply) .+)))"_s,
        .open = [](const QString&) -> std::unique_ptr<Reader> { return std::make_unique<TextProfileReader>(); }};
}

Format protoFormat()
{
    Format format = textFormat();
    format.suffixes = {u"pb"_s};
    format.isText = false;
    format.match = matchProto;
    format.open = [](const QString&) -> std::unique_ptr<Reader> { return std::make_unique<ProtoProfileReader>(); };
    return format;
}

} // namespace nnscope::litert
