// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/litert/prototext.h"

#include <QHash>
#include <QRegularExpression>

#include <protozero/pbf_writer.hpp>

using namespace Qt::StringLiterals;

namespace nnscope::litert {
namespace {

constexpr std::size_t DepthOfRow = 4;

std::string withoutEscapes(const QByteArray& text)
{
    std::string bytes;
    for (qsizetype at = 0; at < text.size(); ++at) {
        if (text[at] != '\\' || at + 1 == text.size()) {
            bytes += text[at];
            continue;
        }
        bool isOctal = false;
        const uint code = text.mid(++at, 3).toUInt(&isOctal, 8);
        bytes += isOctal ? static_cast<char>(code) : text[at] == 'n' ? '\n' : text[at] == 't' ? '\t' : text[at];
        at += isOctal ? 2 : 0;
    }
    return bytes;
}

} // namespace

qsizetype ProtoText::openingIn(const QString& line)
{
    static const QRegularExpression opening(uR"(\b(init|runtime)_profile \{$)"_s);
    return line.indexOf(opening);
}

bool ProtoText::read(const QString& line)
{
    static const QRegularExpression field(uR"(^(\w+)(?: \{|: (.*))$)"_s);
    if (line == u"}" && isOpen()) {
        close();
        return true;
    }
    const QRegularExpressionMatch found = field.match(line);
    if (!found.hasMatch() || (!isOpen() && openingIn(line) != 0))
        return false;
    const QString value = found.captured(2);
    const std::uint32_t number = numberOf(found.captured(1));
    if (value.isEmpty() && m_open.size() <= DepthOfRow)
        m_open.push_back({found.captured(1), {}});
    else if (number > 0 && value.startsWith(u'"'))
        protozero::pbf_writer(m_open.back().bytes)
            .add_string(number, withoutEscapes(value.mid(1, value.size() - 2).toUtf8()));
    else if (number > 0)
        protozero::pbf_writer(m_open.back().bytes).add_int64(number, value.toLongLong());
    return true;
}

std::string ProtoText::finish()
{
    m_open.resize(std::min(m_open.size(), DepthOfRow - 1));
    while (isOpen())
        close();
    return std::move(m_open.front().bytes);
}

// 0 for a field that is of no use.
std::uint32_t ProtoText::numberOf(const QString& key) const
{
    static const QHash<QString, std::uint32_t> numbers{{u"init_profile"_s, 2},
                                                       {u"runtime_profile"_s, 3},
                                                       {u"subgraph_profiles"_s, 1},
                                                       {u"delegate_profiles"_s, 2},
                                                       {u"subgraph_name"_s, 1},
                                                       {u"subgraph_index"_s, 2},
                                                       {u"per_op_profiles"_s, 3},
                                                       {u"node_type"_s, 1},
                                                       {u"inference_microseconds"_s, 2},
                                                       {u"times_called"_s, 4},
                                                       {u"name"_s, 5},
                                                       {u"run_order"_s, 6},
                                                       {u"min"_s, 6},
                                                       {u"max"_s, 7},
                                                       {u"sum"_s, 8},
                                                       {u"count"_s, 9}};
    return key == u"per_op_profiles" && m_open.back().key == u"delegate_profiles" ? 2 : numbers.value(key);
}

void ProtoText::close()
{
    const Message closed = std::move(m_open.back());
    m_open.pop_back();
    if (const std::uint32_t number = numberOf(closed.key); number > 0)
        protozero::pbf_writer(m_open.back().bytes).add_message(number, closed.bytes);
}

} // namespace nnscope::litert
