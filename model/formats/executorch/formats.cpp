// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/executorch/formats.h"

#include "model/formats/clockrate.h"
#include "model/formats/executorch/modules.h"
#include "model/formats/executorch/program.h"
#include "model/formats/executorch/runtime.h"
#include "model/formats/executorch/timeline.h"

#include <QRegularExpression>
#include <QtEndian>

using namespace Qt::StringLiterals;

namespace nnscope::executorch {
namespace {

Format::Match matchIf(bool isOne)
{
    return isOne ? Format::Yes : Format::No;
}

// The exporter writes ETRECORD_V0 first, but a zip that was packed again may begin with any of its members.
bool isMemberOfRecord(const QString& name)
{
    static const QRegularExpression member(
        uR"(^(ETRECORD_V0|debug_handle_map|delegate_map|instruction_id_to_num_outs_map|export_graph_id|(edge_dialect_)?exported_program\w*)$)"_s);
    return name.contains(member);
}

// Inside another archive, or in a pipe, nothing has looked at its members.
Format::Match matchRecord(const QByteArray& beginning)
{
    constexpr qsizetype LengthOfName = 26;
    constexpr qsizetype FirstName = 30;
    if (!beginning.startsWith("PK\3\4") || beginning.size() < FirstName)
        return Format::No;
    const auto length = qFromLittleEndian<quint16>(beginning.constData() + LengthOfName);
    return matchIf(isMemberOfRecord(QString::fromLatin1(beginning.mid(FirstName, length))));
}

QString explainDumpByName(const QString& name, bool isEmpty)
{
    if (!name.endsWith(u".etdp") && !name.endsWith(u".etdump"))
        return {};
    return isEmpty ? u"is empty. "_s + howToGetProfile()
                   : u"is damaged or misnamed: it does not begin as an ETDump does."_s;
}

} // namespace

Format dumpFormat()
{
    return {.name = u"profile"_s,
            .description = u"an ETDump of ExecuTorch"_s,
            .suffixes = {u"etdp"_s, u"etdump"_s},
            .adds = u"the layers' times"_s,
            .match = [](const QByteArray& beginning) { return matchIf(isDump(beginning)); },
            .explainByName = explainDumpByName,
            .open =
                [](const QString& path) {
                    return openWholeFile(path, u"The ETDump"_s, [](const WholeFile& file) {
                        return traceOfDump(parseDump(file.bytes, file.passed, file.terms), givenClockRate(),
                                           file.terms);
                    });
                }};
}

Format programFormat()
{
    return {.name = u"model"_s,
            .description = u"a .pte program"_s,
            .howToGet = howToGetProfile(),
            .suffixes = {ProgramFormat},
            .adds = u"the model's operators, shapes and work"_s,
            .rank = Format::ModelFile,
            .match = [](const QByteArray& beginning) { return matchIf(beginning.mid(4, 4) == "ET12"); },
            .open = [](const QString& path) { return openModel(path, parseProgram); }};
}

Format recordFormat()
{
    return {.name = u"modules"_s,
            .description = u"an ETRecord"_s,
            .suffixes = {u"etrecord"_s},
            .adds = u"the layers' PyTorch modules"_s,
            .rank = Format::Names,
            .match = matchRecord,
            .ownsMember = isMemberOfRecord,
            .open = [](const QString& path) {
                return openWholeFile(path, u"The ETRecord"_s, [](const WholeFile& file) {
                    std::optional<Record> record = readRecord(file);
                    return record ? traceOfRecord(std::move(*record)) : nullptr;
                });
            }};
}

} // namespace nnscope::executorch
