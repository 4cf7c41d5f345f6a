/**
 * Where the fit starts for each sign, from what the sign means. The penalty pulls a weight back towards this value,
 * so a sign that few labelled pages have keeps a sensible one, and no weight may change its direction.
 */
// biome-ignore format: signs of one kind share a line
export const EXPECTED_WEIGHTS = {
  amount: {
    nearHeading: 4, bareAtHeading: 1, nearButton: 2, inHeadingsPart: 1, firstAfterHeading: 1,
    hidden: -3, inDialog: -3, inReviews: -3, inRelated: -4, inDescription: -1, inName: -4, aboveBreadcrumbs: -3, aboveHeading: -0.5,
    namedPrice: 2, inPriceBox: 1, calledSelling: 1, emphasised: 1, withTaxNote: 1, inTitle: 1, inBuyForm: 1,
    otherLabel: -1, unsigned: -1, inSentence: -3, inLink: -3, inChoice: -1, calledRegular: -1, calledTotal: -1,
    doubtfulRole: -3, perUnit: -3, instalment: -4, conditional: -2, conditionWaived: 2,
    chosen: 2, unchosen: -3, atTickBox: -4, underOwnName: 2, underLongerName: -3, underOtherLink: -2, calledExtra: -4, otherSeller: -2,
    besideRegularOrNet: 1, besideConditional: 2, repeated: 1, inRowOfAmounts: -2, fractionOfOther: -1,
    unknownWords: -0.5, unknownWordsBelowOther: -1,
  },
  noPrice: {
    always: 4, priceWithheld: 4, quoteButton: 1, wordsInPricePlace: 1, free: 4, soldOut: 0.5, soldOutWithoutButton: 1.5, noButton: -1, noHeading: -3,
  },
  pageKind: {
    always: -3, bareShell: 1, markupWithOffer: 4, state: 2.5, openGraphPrice: 2.5, clearPrice: 2, markupAlone: 1.5, buyButton: 1.5,
    soldOutNotice: 1.5, markupIdentifier: 1, openGraphType: 1, loosePrice: 1, priceAtHeading: 1, buyForm: 1, labelledIdentifier: 1,
    idInAddress: 1, inStockNotice: 0.5, productSections: 0.5, productPath: 0.5, namedPicture: 0.5, namedByTitle: 0.1,
    reducedPrice: 0.5, quantityField: 0.5, priceWithheld: 2, productWithoutPrice: 0.5,
    listingControls: -1, nextPage: -1, manyButtons: -1.5, likeOffers: -3.5, markupOfCard: -4, otherPath: -1.5, unconfirmedMarkup: -3, listingMarkup: -2,
    articleMarkup: -3, homePage: -3, cardsComeFirst: -3.5, featuredProduct: -6,
  },
  confidence: {
    always: 1, markup: 2, state: 1.5, weakSource: 1.5, severalDeclare: 0.5, shown: 0.1, confirmed: 1.5, shownOdds: 3.5,
    disputed: -3, outvotedRival: -1, explainedRival: -0.5, placeholder: -4, priceWithheld: -3, soldOut: -1,
    notShown: -0.5, otherShownInstead: -1, aboveCrossedOut: -3, shownAsOther: -2, otherLeads: -3, unexplainedHigher: -1.5, closeHigher: -2, totalBelow: -4, unexplainedLower: -1, guessedRegular: -0.5,
    unknownWords: -0.5, unknownCondition: -4, unknownLowerBeside: -3, unknownWordsAndAmount: -1, condition: -4, estimate: -4, otherRole: -1.5, onlyRegular: -0.5,
    onlyListPrice: -3, unknownNoteOnReduction: -4, wordsInPricePlace: -3,
    otherSubject: -3, otherUnderOwnName: -4,
  },
};
