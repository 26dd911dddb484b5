// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/etrecord.h"

#include "model/base/error.h"
#include "model/files/unpacker.h"
#include "model/formats/executorch/kernels.h"
#include "model/formats/executorch/runtime.h"
#include "model/text/format.h"
#include "model/trace/limits.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <simdjson.h>

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

const QString GraphMember = u"edge_dialect_exported_program"_s;
const QString HandlesMember = u"debug_handle_map"_s;
const QString DelegatesMember = u"delegate_map"_s;

[[noreturn]] void refuseMember(const QString& member)
{
    throw Error(u"is damaged: its member %1 is not the JSON that ExecuTorch writes."_s.arg(member));
}

QString textOf(simdjson::ondemand::value value)
{
    const std::string_view text = value.get_string();
    return QString::fromUtf8(text.data(), qsizetype(text.size()));
}

/// Each module around a node is given as `key,path,class`, and the innermost comes last.
QString innermostModule(const QString& stack)
{
    return stack.section(u';', -1).section(u',', 1, 1).left(limits::UsualLabel);
}

void readNode(simdjson::ondemand::object node, Record& record)
{
    QString kind;
    QString module;
    Maybe<Index> handle{};
    for (simdjson::ondemand::field field : node) {
        if (field.key() == "target") {
            kind = textOf(field.value()).section(u'.', -2, -2).left(limits::UsualLabel);
        } else if (field.key() == "metadata") {
            for (simdjson::ondemand::field fact : field.value().get_object()) {
                if (fact.key() == "nn_module_stack")
                    module = innermostModule(textOf(fact.value()));
                else if (fact.key() == "debug_handle")
                    handle = Index(std::max(textOf(fact.value()).toInt(), 0));
            }
        }
    }
    if (!handle)
        return;
    Record::Origin& origin = record.origins[*handle];
    // A conversion shares the handle of the node that it serves, but not its module.
    if (origin.module.isEmpty() && !kernelQuantises(kind))
        origin.module = module;
    origin.kinds << kind;
}

// Python writes Infinity where JSON has no word for it. This parser passes over what it is not asked for.
void readGraph(const QByteArray& json, Record& record)
{
    try {
        const simdjson::padded_string padded(json.constData(), std::size_t(json.size()));
        if (!padded.data())
            throw std::bad_alloc();
        simdjson::ondemand::parser parser;
        simdjson::ondemand::document document = parser.iterate(padded);
        std::size_t count = 0;
        for (auto node : document["graph_module"]["graph"]["nodes"].get_array()) {
            limits::check(count++, limits::Tensors, "nodes");
            readNode(node.get_object(), record);
        }
    } catch (const simdjson::simdjson_error& error) {
        if (error.error() == simdjson::MEMALLOC)
            throw std::bad_alloc();
        refuseMember(GraphMember);
    }
}

/// The graph is that of `forward`, or else of the only method.
QJsonObject byInstruction(const QByteArray& json, const QString& member)
{
    const QJsonDocument document = QJsonDocument::fromJson(json);
    if (!document.isObject())
        refuseMember(member);
    const QJsonObject methods = document.object();
    return (methods.size() == 1 ? *methods.begin() : methods[u"forward"]).toObject();
}

Index instructionIn(const QString& key, const QString& member)
{
    bool isNumber = false;
    const int instruction = key.toInt(&isNumber);
    if (!isNumber)
        refuseMember(member);
    return instructionNumber(0, instruction);
}

/// Throws LimitError past `most` bytes.
QByteArray readMember(Unpacker& zip, const QString& name, qsizetype most)
{
    QByteArray member;
    std::array<char, 1 << 14> piece{};
    while (const std::size_t size = zip.read(piece)) {
        if (member.append(piece.data(), qsizetype(size)).size() > most)
            throw LimitError(u"Its member %1 has more than %2."_s.arg(name, formatBytes(most)));
    }
    return member;
}

} // namespace

Record parseRecord(const RecordMembers& members)
{
    if (members.graph.isEmpty() || members.handles.isEmpty())
        throw Error(u"lacks its member %1. Save it after to_executorch()."_s.arg(
            members.graph.isEmpty() ? GraphMember : HandlesMember));
    Record record;
    readGraph(members.graph, record);
    const QJsonObject handles = byInstruction(members.handles, HandlesMember);
    for (auto entry = handles.begin(); entry != handles.end(); ++entry) {
        std::vector<Index>& own = record.handles[instructionIn(entry.key(), HandlesMember)];
        for (const QJsonValue handle : entry->isArray() ? entry->toArray() : QJsonArray{*entry}) {
            if (handle.toInt(-1) >= 0)
                own.push_back(Index(handle.toInt()));
        }
        std::ranges::sort(own);
        own.erase(std::unique(own.begin(), own.end()), own.end());
    }
    if (members.delegates.isEmpty())
        return record;
    const QJsonObject delegates = byInstruction(members.delegates, DelegatesMember);
    auto& names = record.delegates.emplace();
    for (auto entry = delegates.begin(); entry != delegates.end(); ++entry)
        names[instructionIn(entry.key(), DelegatesMember)] =
            nameOfDelegate(entry->toObject().value(u"name").toString().left(limits::UsualLabel));
    return record;
}

std::optional<Record> readRecord(const WholeFile& file)
{
    constexpr qsizetype LargestGraph = 256 << 20;
    constexpr qsizetype LargestMap = 16 << 20;
    RecordMembers members;
    try {
        Unpacker zip(file.file, {});
        std::array<char, 1 << 14> unused{};
        while (const std::optional<QString> path = zip.next()) {
            const QString name = path->section(u'/', -1);
            if (name == GraphMember)
                members.graph = readMember(zip, name, LargestGraph);
            else if (name == HandlesMember || name == DelegatesMember)
                (name == HandlesMember ? members.handles : members.delegates) = readMember(zip, name, LargestMap);
            // The weights are among the pickles, so passing over those takes a while.
            while (zip.read(unused) > 0) {
                if (file.terms.stop.stop_requested())
                    return std::nullopt;
            }
        }
        if (!zip.truncation().isEmpty())
            throw Error(u"is cut short: %1."_s.arg(zip.truncation()));
    } catch (const LimitError&) {
        throw;
    } catch (const Error& error) {
        throw Error(error.message().trimmed());
    }
    Record record = parseRecord(members);
    record.title = file.name.isEmpty() ? u"The ETRecord"_s : printable(file.name);
    return record;
}

} // namespace nnscope::executorch
