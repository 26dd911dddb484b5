// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/formats.h"

#include "model/formats/armnn/dotfile.h"
#include "model/formats/armnn/formats.h"
#include "model/formats/armnn/tools.h"
#include "model/formats/executorch/formats.h"
#include "model/formats/litert/benchmarktool.h"
#include "model/formats/litert/formats.h"
#include "model/formats/models/onnx.h"
#include "model/formats/models/tflite.h"
#include "model/formats/onnxruntime/profilefile.h"
#include "model/formats/onnxruntime/runtime.h"
#include "model/text/decoding.h"
#include "model/text/format.h"

#include <QRegularExpression>

#include <map>

using namespace Qt::StringLiterals;

namespace nnscope {

std::deque<Format>& formats()
{
    static std::deque<Format> table{
        armnn::captureFormat(),
        // This and the next try any text, which a certain match further down overrules. A delegate's log is for both.
        armnn::reportFormat(),
        litert::textFormat(),
        litert::protoFormat(),
        tflite::modelFormat(),
        onnx::modelFormat(onnxruntime::howToGetProfile()),
        onnxruntime::profileFormat(),
        executorch::dumpFormat(),
        executorch::programFormat(),
        executorch::recordFormat(),
        armnn::dotFormat(),
    };
    return table;
}

const std::vector<Tool>& tools()
{
    static const std::vector<Tool> table{armnn::executeNetworkTool(), litert::benchmarkTool()};
    return table;
}

bool canBeProfiled(const QString& modelFormat)
{
    return std::ranges::count(tools(), modelFormat, &Tool::modelFormat) > 0;
}

const Tool* toolOwning(const QString& backend)
{
    const auto found = std::ranges::find_if(tools(), [&](const Tool& tool) { return tool.backends.contains(backend); });
    return found == tools().end() ? nullptr : &*found;
}

QStringList backendsMeantBy(const QString& backend)
{
    const Tool* owner = toolOwning(backend);
    return owner ? owner->backends[backend] : backend.isEmpty() ? QStringList() : QStringList(backend);
}

QString whyNoStream(const QString& commandLine)
{
    for (const Tool& tool : tools()) {
        if (commandLine.contains(tool.name))
            return tool.whyNoStream(commandLine);
    }
    return armnn::whyApplicationHasNoStream();
}

QString formatFilter()
{
    QStringList patterns;
    for (const Format& format : formats()) {
        for (const QString& suffix : format.suffixes)
            patterns << u"*."_s + suffix;
    }
    patterns << u"*.gz *.tgz *.xz *.zst *.zip *.tar"_s;
    patterns.removeDuplicates();
    return u"All files (*);;Files that nnscope reads (%1)"_s.arg(patterns.join(u' '));
}

QString failureIn(QString lines, bool isOfRuntime)
{
    constexpr qsizetype MostQuoted = 4;
    constexpr qsizetype LongestQuote = 400;
    lines = withoutColours(lines).replace(u'\r', u'\n');
    std::map<qsizetype, QString> byPlace;
    const auto find = [&](const QString& pattern) {
        if (pattern.isEmpty())
            return;
        // A logger may put anything in front, but within quotes it is a name in a report.
        const QRegularExpression line(uR"((?m)^[^"\n]{0,200}?)"_s + pattern);
        for (const QRegularExpressionMatch& found : line.globalMatch(lines))
            byPlace.emplace(found.capturedStart(), printable(cutShort(found.captured(1).simplified(), LongestQuote)));
    };
    for (const Format& format : formats())
        find(format.failure);
    if (isOfRuntime || !byPlace.empty())
        find(
            uR"((?|what\(\): +(.+)|\b((?:Segmentation fault|Illegal instruction|Bus error|Aborted|Killed)(?: ?\(.*\))?)(?: *$| {2})))"_s);
    if (byPlace.empty())
        return {};
    for (const Format& format : formats())
        find(format.causeOfFailure);

    QStringList words;
    for (const auto& entry : byPlace)
        words << u"“%1”"_s.arg(entry.second);
    words.removeDuplicates();
    if (words.size() > MostQuoted)
        words = words.first(MostQuoted - 1) << words.last();
    return words.join(u", then ") + u'.';
}

QString describeUnknownFormat()
{
    QStringList descriptions;
    QStringList advice;
    QStringList others;
    for (const Format& format : formats()) {
        if (format.rank != Format::Names)
            (format.rank < Format::Graph ? descriptions : others) << format.description;
        advice << format.howToGet;
    }
    advice.removeAll(QString());
    advice.removeDuplicates();
    descriptions.removeDuplicates();
    return u"is neither %1. Nor is it %2. %3"_s.arg(descriptions.join(u" nor "), others.join(u" or "),
                                                    advice.join(u' '));
}

} // namespace nnscope
