import type { Shape } from '../finding.js';
import { bigCommerceProduct } from './bigcommerce.js';
import { magentoConfigurable, magentoOneConfigurable, magentoPriceBox } from './magento.js';
import { prestaShopCombinations, prestaShopProduct } from './prestashop.js';
import { shopifyProduct, shopifyVariants } from './shopify.js';
import { shopwareProduct } from './shopware.js';
import { squarespaceProduct } from './squarespace.js';
import { tiendanubeVariants } from './tiendanube.js';
import { vtexProduct, vtexSkuJson } from './vtex.js';
import { wixProduct } from './wix.js';
import { wooVariations } from './woocommerce.js';

/**
 * Platforms whose keys would mislead the generic reader or whose format names the page's product.
 * Salesforce Commerce, SAP Commerce, commercetools and the GraphQL APIs of Shopify, Magento and
 * BigCommerce use common names, and are read by it.
 */
export const SHAPES: readonly Shape[] = [
  shopifyProduct,
  shopifyVariants,
  wooVariations,
  magentoConfigurable,
  magentoPriceBox,
  magentoOneConfigurable,
  prestaShopProduct,
  prestaShopCombinations,
  bigCommerceProduct,
  shopwareProduct,
  vtexProduct,
  vtexSkuJson,
  squarespaceProduct,
  wixProduct,
  tiendanubeVariants,
];
