// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/onnxruntime/eventparser.h"

#include <QByteArray>

#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace nnscope::onnxruntime {

namespace {

/// Where the object that is open at `at` ends, or where it cannot go on. Nothing if the text ends first.
std::optional<std::size_t> endOfObject(std::string_view text, std::size_t at)
{
    // An event has four levels. The limit keeps a run of braces from being walked once for each of them.
    constexpr int Deepest = 8;
    for (int depth = 1; at < text.size(); ++at) {
        if (text[at] == '"') {
            for (++at; at < text.size() && text[at] != '"'; at += text[at] == '\\' ? 2 : 1) {
                if (text[at] == '\n')
                    return at;
            }
        } else if (text[at] == '\\' || (text[at] == '{' && ++depth > Deepest) || (text[at] == '}' && --depth == 0)) {
            return at + 1;
        }
    }
    return std::nullopt;
}

std::string_view stringIn(simdjson::dom::element value)
{
    return value.is_string() ? value.get_string().value_unsafe() : std::string_view();
}

/// Nothing for one that no clock gives.
std::optional<std::int64_t> numberIn(simdjson::dom::element value, double factor)
{
    constexpr double Largest = 1e15;
    double number = 0;
    if (value.get(number) != simdjson::SUCCESS || std::abs(number) >= Largest)
        return std::nullopt;
    return std::llround(number * factor);
}

void readArguments(simdjson::dom::object arguments, EventText& event, std::string& inputs, std::string& outputs)
{
    for (const auto [key, value] : arguments) {
        if (key == "op_name")
            event.kind = stringIn(value);
        else if (key == "provider")
            event.provider = stringIn(value);
        else if (key == "node_index" || key == "graph_index")
            event.index = stringIn(value);
        else if (key == "input_type_shape")
            event.inputs = inputs = simdjson::minify(value);
        else if (key == "output_type_shape")
            event.outputs = outputs = simdjson::minify(value);
        else if (key == "parameter_size")
            event.parameterBytes = stringIn(value);
        else if (key == "parent_name")
            event.parentName = stringIn(value);
    }
}

// A name that was not escaped may pass for one that was, but `a\b` hardly means a backspace.
bool isSound(const EventParser::Result& result)
{
    const auto isControl = [](char each) { return static_cast<unsigned char>(each) < ' '; };
    return result.outcome == EventParser::OtherPhase
        || (result.outcome == EventParser::Span && std::ranges::none_of(result.event.name, isControl));
}

} // namespace

struct EventParser::Buffers {
    simdjson::dom::parser parser;
    std::string inputs;
    std::string outputs;
};

EventParser::EventParser()
    : m_buffers(std::make_unique<Buffers>())
{
}

EventParser::~EventParser() = default;

EventParser::Result EventParser::parse(std::string_view text)
{
    // The runtime writes an event to a line, whose end is quicker to find than the object's.
    constexpr std::size_t UsualLine = 2048;
    if (const std::size_t lineEnd = text.substr(0, UsualLine).find("},\n"); lineEnd != text.npos) {
        if (const Result line = parseJson(text.substr(0, lineEnd + 1), lineEnd + 1); isSound(line))
            return line;
    }
    const std::optional<std::size_t> end = endOfObject(text, 1);
    const Result result = end ? parseJson(text.substr(0, *end), *end) : Result{Unfinished};
    if (isSound(result))
        return result;
    const Result unescaped = parseUnescaped(text);
    if (unescaped.outcome != Damaged)
        return unescaped;
    // The second attempt has reused the buffers of the first.
    return result.outcome == Span ? parseJson(text.substr(0, *end), *end) : result;
}

EventParser::Result EventParser::parseJson(std::string_view json, std::size_t length)
{
    constexpr double NanosPerUnit = 1000;
    simdjson::dom::object object;
    if (m_buffers->parser.parse(json.data(), json.size()).get(object) != simdjson::SUCCESS)
        return {};
    EventText event;
    std::optional<Nanos> start;
    std::optional<Nanos> duration;
    std::string_view phase = "X";
    for (const auto [key, value] : object) {
        if (key == "cat")
            event.category = stringIn(value);
        else if (key == "name")
            event.name = stringIn(value);
        else if (key == "ts")
            start = numberIn(value, NanosPerUnit);
        else if (key == "dur")
            duration = numberIn(value, NanosPerUnit);
        else if (key == "tid")
            event.thread = static_cast<std::uint64_t>(numberIn(value, 1).value_or(0));
        else if (key == "ph")
            phase = stringIn(value);
        else if (key == "args" && value.is_object())
            readArguments(value.get_object().value_unsafe(), event, m_buffers->inputs, m_buffers->outputs);
    }
    if (event.category.empty() || event.name.empty() || !start || !duration)
        return {phase == "X" ? Damaged : OtherPhase, length};
    event.span = {*start, *start + *duration};
    return {Span, length, event};
}

// Up to 1.26 the runtime escapes nothing. It does write the same words around each name, so that can be cut out.
EventParser::Result EventParser::parseUnescaped(std::string_view text)
{
    constexpr std::string_view Before = "\"name\" :\"";
    constexpr std::string_view After = "\",\"args\" : ";
    constexpr std::size_t LongestStart = 200;
    constexpr std::size_t LongestName = 16384;
    const std::size_t before = text.substr(0, LongestStart).find(Before);
    if (before == text.npos)
        return {};
    const std::size_t begin = before + Before.size();
    const std::string_view rest = text.substr(begin, LongestName);
    const std::string_view name = rest.substr(0, rest.find(After));
    // The line was cut in its name, and the end is that of the next event's.
    if (name.find(Before) != name.npos || name.size() == LongestName)
        return {};
    const std::size_t after = begin + name.size();
    const std::optional<std::size_t> end = endOfObject(text, after + 1);
    if (!end)
        return {Unfinished};
    QByteArray json = QByteArray(text.data(), qsizetype(begin)) + '?';
    json.append(text.data() + after, qsizetype(*end - after));
    // A list of shapes may end in a comma.
    json.replace("},]", "}]");
    Result result = parseJson({json.constData(), std::size_t(json.size())}, *end);
    result.event.name = name;
    return result;
}

} // namespace nnscope::onnxruntime
