// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/armnn/parser/reportreader.h"
#include "model/text/decoding.h"
#include "tests/model/report/reporttext.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"

#include <QJsonDocument>
#include <QStringEncoder>

using namespace nnscope;
using namespace nnscope::test;
using namespace Qt::StringLiterals;

/// A report gives the same figures however people saved it.
class TestReportForms : public QObject {
    Q_OBJECT

    /// QJsonDocument also sorts the keys and shortens the numbers.
    static QByteArray reformatted(QByteArray text, QJsonDocument::JsonFormat format)
    {
        const qsizetype begin = text.indexOf("{\n\t\"ArmNN\"");
        const qsizetype length = text.lastIndexOf("\n}") + 2 - begin;
        return text.replace(begin, length, QJsonDocument::fromJson(text.mid(begin, length)).toJson(format));
    }

    static QByteArray encoded(const QByteArray& text, QStringEncoder::Encoding encoding)
    {
        return QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(text));
    }

    static QByteArray eachLine(const QByteArray& text, const QByteArray& before, const QByteArray& after)
    {
        return before + QByteArray(text).replace('\n', after + '\n' + before);
    }

private slots:
    void givesTheSameFigures_data()
    {
        QTest::addColumn<QByteArray>("original");
        QTest::addColumn<QByteArray>("saved");
        for (const char* file : {"residual.23.08.json", "neon-fallback.23.08-aarch64.log", "residual-tables.23.08.txt",
                                 "odd-names.23.08.json"}) {
            const QByteArray text = readFile(dataPath(file));
            const auto add = [&](const char* form, const QByteArray& saved) {
                QTest::addRow("%s, %s", file, form) << text << saved;
            };
            add("CRLF", eachLine(text, "", "\r"));
            add("CR", QByteArray(text).replace('\n', '\r'));
            add("byte order mark", encoded(text, QStringEncoder::Utf8));
            add("PowerShell", encoded(eachLine(text, "", "\r"), QStringEncoder::Utf16LE));
            add("UTF-16BE", encoded(text, QStringEncoder::Utf16BE));
            add("spaces", QByteArray(text).replace('\t', "    "));
            add("no-break spaces", QByteArray(text).replace('\t', "\u00a0 "));
            add("no-break spaces in the log", QByteArray(text).replace(" of type ", "\u00a0of\u00a0type\u00a0"));
            add("no indentation", QByteArray(text).replace('\t', ""));
            add("blank lines", eachLine(text, "", " \n"));
            add("colours", eachLine(text, "\x1b[1;32m", "\x1b[0m"));
            add("mail", eachLine(QByteArray(text).replace('\t', "  "), "> > ", "\r"));
            if (text.contains("\"Graph\"")) {
                add("sorted", reformatted(text, QJsonDocument::Indented));
                add("minified", reformatted(text, QJsonDocument::Compact));
                add("escaped",
                    reformatted(text, QJsonDocument::Compact).replace('/', "\\/").replace("conv", "\\u0063onv"));
            }
        }
    }

    void givesTheSameFigures()
    {
        QFETCH(QByteArray, original);
        QFETCH(QByteArray, saved);
        const TracePtr trace = readText(TextDecoder(saved)(saved));
        QVERIFY(trace);
        QCOMPARE(figuresOf(*trace), figuresOf(*readText(original)));
    }

    void undoesTheEscapesOfJsonTools()
    {
        const QByteArray text = reformatted(documentText(plainRoot()), QJsonDocument::Indented);
        QCOMPARE(readText(QByteArray(text).replace("conv_", R"(\"\u00e9\ud83d\ude00\\_)"))->layers[0].name,
                 u"\"é😀\\"_s);
    }

    void readsALineOfMegabytes()
    {
        constexpr std::size_t Inferences = 30'000;
        const QByteArray text =
            documentText(inferenceRoot(Inferences, {{"a_RefPadWorkload_Execute", Values(Inferences, 5)}}));
        const QByteArray line = QByteArray(text).replace('\t', "").replace('\n', "");
        QVERIFY(line.size() > 2'000'000);
        const TracePtr trace = readText(line);
        QCOMPARE(problemKinds(*trace), QStringList{u"report-instants-estimated"_s});
        QCOMPARE(trace->tallyOf(LayerId(0)).total, 5000 * Nanos(Inferences));
        QCOMPARE(trace->networks[0].tally.total, 1'000'000 * Nanos(Inferences));
    }

    void takesTheTextByteByByte()
    {
        armnn::ReportReader reader;
        for (const char c : eachLine(documentText(plainRoot()), "\x1b[32m", "\r"))
            reader.feed({&c, 1});
        const armnn::Report read = reader.finish();
        QCOMPARE(read.oddities[armnn::Oddity::ForeignText].count, 0);
        QCOMPARE(read.profiles.at(0).execute()->children.at(1).durations.back(), 30'000);
    }
};

NNSCOPE_SUITE(TestReportForms)
#include "tst_reportforms.moc"
