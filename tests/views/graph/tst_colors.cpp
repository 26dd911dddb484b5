// SPDX-License-Identifier: GPL-3.0-or-later
#include "model/formats/inputs.h"
#include "tests/support/fixtures.h"
#include "tests/support/suite.h"
#include "tests/views/graph/graphfixtures.h"
#include "views/common/layercolors.h"

#include <QVector3D>

#include <array>
#include <cmath>

using namespace Qt::StringLiterals;
using namespace nnscope;
using namespace nnscope::test;

class TestColors : public QObject {
    Q_OBJECT

    using Vision = std::array<QVector3D, 3>;

    static QVector3D seenAsLab(const QColor& color, const Vision& vision)
    {
        const auto linear = [](float value) {
            return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
        };
        const QVector3D light(linear(color.redF()), linear(color.greenF()), linear(color.blueF()));
        QVector3D seen;
        for (int row = 0; row < 3; ++row)
            seen[row] = std::clamp(QVector3D::dotProduct(vision[row], light), 0.0F, 1.0F);
        const auto axis = [&](QVector3D weights) {
            const float value = QVector3D::dotProduct(weights, seen) / (weights.x() + weights.y() + weights.z());
            return value > 0.008856F ? std::cbrt(value) : 7.787F * value + 16.0F / 116;
        };
        const float y = axis({0.2126F, 0.7152F, 0.0722F});
        return {116 * y - 16, 500 * (axis({0.4124F, 0.3576F, 0.1805F}) - y),
                200 * (y - axis({0.0193F, 0.1192F, 0.9505F}))};
    }

    /// The least CIE76 distance in normal vision, protanopia, deuteranopia and tritanopia (Machado et al., 2009).
    static float leastDistance(const QColor& first, const QColor& second)
    {
        static const Vision visions[]{
            {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
            {{{0.152F, 1.053F, -0.205F}, {0.115F, 0.786F, 0.099F}, {-0.004F, -0.048F, 1.052F}}},
            {{{0.367F, 0.861F, -0.228F}, {0.280F, 0.673F, 0.047F}, {-0.012F, 0.043F, 0.969F}}},
            {{{1.256F, -0.077F, -0.179F}, {-0.078F, 0.931F, 0.148F}, {0.005F, 0.691F, 0.304F}}}};
        float least = 1000;
        for (const Vision& vision : visions)
            least = std::min(least, seenAsLab(first, vision).distanceToPoint(seenAsLab(second, vision)));
        return least;
    }

    static QString legendOf(const TracePtr& trace, ColorMode mode)
    {
        const LayerColors colors(*computeStatistics(trace), mode, Theme::light());
        QStringList labels;
        for (const LegendEntry& entry : colors.legend())
            labels << entry.label;
        return labels.join(u'|');
    }

private slots:
    void familiesAndOutliersStayApartForTheColourBlind()
    {
        QVERIFY(leastDistance(QColor(0xbf4420), QColor(0x6b7a1e)) < 19); // A red and a green that do get confused.
        for (const Theme* theme : {&Theme::light(), &Theme::dark()}) {
            std::vector<QColor> colors{theme->background};
            for (int family = 0; family <= static_cast<int>(OperatorFamily::Other); ++family) {
                const QColor color = theme->family(static_cast<OperatorFamily>(family));
                for (const QColor& other : colors)
                    QVERIFY2(leastDistance(color, other) >= 19, qPrintable(color.name() + other.name()));
                colors.push_back(color);
            }
            for (const QColor& other : {theme->heat(0.7), theme->heat(1), theme->inference, theme->neutral})
                QVERIFY2(leastDistance(theme->outlier, other) >= 25, qPrintable(other.name()));
        }
    }

    void namesGiveTheFamiliesThatTheReportGives()
    {
        const TracePtr alone = loadTrace("blazeface.23.08.bin");
        const TracePtr joined = readInputs({dataPath("blazeface.23.08.bin"), dataPath("blazeface.23.08.json")});
        for (LayerId layer{}; layer < alone->layers.size(); ++layer) {
            if (alone->layers[layer].role == LayerRole::Operator)
                QCOMPARE(alone->layers[layer].family, joined->layers[layer].family);
        }
        QCOMPARE(legendOf(alone, ColorMode::Kind),
                 u"Convolution|Depthwise convolution|Pooling|Activation|Elementwise|Data movement|Not an operator"_s);
    }

    void theLegendSaysHowToGetKinds()
    {
        QCOMPARE(legendOf(loadTrace("residual.23.08.bin"), ColorMode::Kind),
                 u"Kind unknown: open the report or model too"_s);
    }

    void withoutTimesWorkColoursTheLayers()
    {
        const TracePtr trace = modelTrace({3e6, 0, 1e3});
        const LayerColors colors(*computeStatistics(trace), ColorMode::Time, Theme::light());
        QCOMPARE(colors.of(LayerId(0)), Theme::light().heat(1));
        QCOMPARE(colors.of(LayerId(2)), Theme::light().heat(0));
        QVERIFY(legendOf(trace, ColorMode::Time).endsWith(u"of the work"));
    }
};

NNSCOPE_SUITE(TestColors)
#include "tst_colors.moc"
