// SPDX-License-Identifier: GPL-3.0-or-later
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestLabels : public QObject {
    Q_OBJECT

    static void verifyLabels(const Trace& trace)
    {
        QVERIFY(!trace.layers.empty());
        for (const Network& network : trace.networks) {
            QSet<QString> seen;
            for (const LayerId id : network.layers) {
                const Layer& layer = trace.layers[id];
                QVERIFY2(!layer.label.trimmed().isEmpty() && !seen.contains(layer.label), qPrintable(layer.label));
                QVERIFY2(!layer.name.contains(u"-into-") || !layer.name.startsWith(u'f') || layer.label.size() <= 32,
                         qPrintable(layer.label));
                QVERIFY(QStringView(layer.label).isValidUtf16());
                seen.insert(layer.label);
            }
        }
    }

private slots:
    void namesBecomeLabels_data()
    {
        QTest::addColumn<QString>("label");
        const auto add = [](const char* name, const char* label) { QTest::newRow(name) << QString::fromUtf8(label); };
        add("Conv2D:0:2", "Conv2D 2");
        add("fused-Activation:RELU:0:3-into-Conv2D:0:2", "Conv2D 2 + ReLU");
        add("folded-Pad:0:7-into-DepthwiseConv2D:0:8", "Pad + DWConv2D 8");
        add("fused-block0/gate-into-block0/conv_a", "block0/conv_a + gate");
        add("[ a (0) -> Add:0:9 (1) ]", "Copy to Add 9");
        add("FeatureExtractor/MobilenetV3/expanded_conv_1/expand/Conv2D", "expanded_conv_1/expand/Conv2D");
    }

    void namesBecomeLabels()
    {
        QTEST(chainTrace({QString::fromUtf8(QTest::currentDataTag())})->layers[0].label, "label");
    }

    void realRunsHaveUniqueShortLabels()
    {
        for (const char* file : {SsdSample, "blazeface.23.08.bin", "blazeface.23.08.json", "odd-names.23.08.bin",
                                 "neon-fallback.23.08-aarch64.bin", "three-threads.23.08.bin"})
            verifyLabels(*loadTrace(file));
    }

    void namesThatDifferLittleStayApart()
    {
        const QString stem = u"a_very_long_name_"_s.repeated(3);
        QStringList names{
            u"twin"_s,     u"twin"_s, u"twin (1)"_s, u"Conv2D:0:2"_s,   u"Conv2D:1:2"_s,
            u"Conv2D 2"_s, QString(), u"/"_s,        u"fused--into-"_s, u"fused-x-into-"_s + u"😀"_s.repeated(40)};
        for (int number = 0; number < 120; ++number) {
            names << u"fused-relu-into-%1%2%1"_s.arg(stem).arg(number)
                  << u"fused-relu-into-%2/%1/conv"_s.arg(stem).arg(number);
        }
        verifyLabels(*chainTrace(names));

        QString deep = u"Conv2D:0:1"_s;
        for (int depth = 0; depth < 16; ++depth)
            deep = u"fused-Add:0:%1-into-"_s.arg(depth) + deep;
        verifyLabels(*chainTrace({deep}));
    }
};

NNSCOPE_SUITE(TestLabels)
#include "tst_labels.moc"
